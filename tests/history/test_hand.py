import json

import pytest
from django.contrib.auth.models import Group

from games import bots, rules
from games.features.history import replay
from games.models import Hand
from games.play.clock import SiteFacts
from games.store import operator_actions, sweep
from tests.history.conftest import browser_of, chop_seat_zero, fair_hand, freeze_seat_one
from tests.support.game import CHOPPING, FOUR_PAIRS, RUN, Game, make_user
from tests.support.pages import shown


def statuses(user, hand_id):
    return {browser_of(user).get(f"/hands/{hand_id}{end}").status_code for end in ("/", ".json")}


def staff(role=None, **flags):
    user = make_user()
    vars(user).update(is_staff=True, **flags)
    user.save()
    user.groups.set(Group.objects.filter(name=role))
    return user


def test_a_public_tables_hand_opens_for_anyone_and_its_record_verifies(game):
    hand_id = fair_hand(game)
    assert statuses(None, hand_id) == statuses(make_user(), hand_id.upper()) == {200}
    record = browser_of(None).get(f"/hands/{hand_id}.json").json()
    assert record["names"] == [user.name for user in game.users] + [None, None]
    assert rules.referee(record) == record["result"]
    assert rules.verify_deal(rules.Record.from_json(record))


@pytest.mark.sqlite
def test_a_replay_follows_its_hands_house_rules():
    chosen = rules.PRESETS["thirteen"].to_json() | {"first_lead": "lowest", "finish_on_two": False}
    game = Game(3, house_rules=chosen)
    game.deal(CHOPPING[:3])
    game.acts("3S", "pass", "pass", "2S", FOUR_PAIRS)
    game.play_out()
    game.settle()
    hand = Hand.objects.get()
    steps = replay.steps(hand)
    assert steps[5]["trick"][-1] == {"seat": 1, "cards": FOUR_PAIRS, "chop": True, "chain": 0}
    assert sorted(steps[-1]["places"][:3]) == [1, 2, 3]
    opening = bots.position_of(replay.record_at(hand, 0, 0), 0)
    assert "3S" in bots.choose("normal", opening).split()
    assert statuses(None, hand.pk) == {200}
    record = browser_of(None).get(f"/hands/{hand.pk}.json").json()
    assert (record["house_rules"], record["result"]) == (chosen, rules.referee(record))


def test_a_hand_in_play_opens_for_nobody(game):
    game.deal()
    hand_id = game.hand["id"]
    for user in (None, game.users[0], staff(is_superuser=True)):
        assert statuses(user, hand_id) == {403}
        answer = browser_of(user).post(f"/hands/{hand_id}/advice/", {"step": 0, "seat": 0})
        assert answer.status_code == 403
    assert "still in play" in shown(browser_of(None).get(f"/hands/{hand_id}/"))


def test_a_private_tables_hand_opens_for_its_players_and_admins_until_one_of_them_shares_it():
    game = Game(2, private=True)
    hand_id, stranger = freeze_seat_one(game), make_user()
    assert statuses(game.users[1], hand_id) == statuses(staff("support"), hand_id) == {200}
    for outsider in (None, stranger, staff()):
        assert statuses(outsider, hand_id) == {403}

    for other in (stranger, staff("support")):
        browser_of(other).post(f"/hands/{hand_id}/share/", {"shared": "on"})
    assert statuses(None, hand_id) == {403}
    browser_of(game.users[1]).post(f"/hands/{hand_id}/share/", {"shared": "on"})
    assert statuses(None, hand_id) == {200}
    browser_of(stranger).post(f"/hands/{hand_id}/share/", {"shared": "off"})
    assert statuses(None, hand_id) == {200}
    browser_of(game.users[0]).post(f"/hands/{hand_id}/share/", {"shared": "off"})
    assert statuses(None, hand_id) == {403}


@pytest.mark.parametrize("hand_id", ["0" * 32, "x", "%00", "đ" * 500])
def test_an_unknown_hand_gets_a_message(hand_id):
    assert statuses(None, hand_id) == {404}
    assert "no hand at this address" in shown(browser_of(None).get(f"/hands/{hand_id}/"))


def test_the_replay_has_a_step_for_each_action_and_marks_time_outs(game):
    game.deal()
    game.acts(RUN)
    sweep.tick(game.code, SiteFacts(game.hand["deadline"]))
    game.acts("2S", "pass", "3H")
    data = browser_of(None).get(f"/hands/{game.hand['id']}/").context["data"]
    assert data["record"]["timed_out"] == [1]
    assert [step["turn"] for step in data["steps"]] == [0, 1, 0, 1, 0, None]
    assert [step["pile"] and step["pile"]["cards"] for step in data["steps"]] == [
        None,
        RUN,
        None,
        "2S",
        None,
        "3H",
    ]
    assert data["chips"] is None  # not yet settled


def test_a_voided_hand_opens_and_says_so(game):
    game.deal()
    operator_actions.void_hand(game.code, game.hand["id"], actor_id=None, reason="lỗi")
    assert "voided this hand" in shown(browser_of(game.users[0]).get(f"/hands/{game.hand['id']}/"))


def test_each_line_of_the_bill_leads_to_the_viewers_own_wallet_entry():
    game = Game(3, chips=(50_000, 50_000, 2_600))
    hand = Hand.objects.get(pk=freeze_seat_one(game))

    def lines(seat):
        entries = replay.wallet_entries(hand, hand.player_for(game.users[seat].pk))
        page = browser_of(game.users[seat]).get("/wallet/").context["page"]
        by_id = {entry.id: (entry.memo, entry.change) for line in page.lines for entry in line.entries}
        assert len(set(entries.values())) == len(entries)
        return {key: by_id[entry] for key, entry in entries.items()}

    assert lines(0) == {
        "0": ("frozen", 2600),
        "1": ("rotten:black_two", 300),
        "2": ("frozen", 2600),
        "3": ("rotten:red_two", 600),
        "short_funds": ("short_funds", -600),
    }
    assert lines(1) == {"0": ("frozen", -2600), "1": ("rotten:black_two", -300)}


def test_the_hard_bot_answers_from_what_that_seat_knew(game):
    hand = Hand.objects.get(pk=chop_seat_zero(game))
    view = bots.position_of(replay.record_at(hand, 3, 1), 1)
    assert (view["cards"], len(view["actions"])) == ("3H 10C JC QC KC", 3)
    assert "3S" not in json.dumps(view)
    answer = browser_of(game.users[1]).post(f"/hands/{hand.pk}/advice/", {"step": 3, "seat": 1})
    assert answer.json() == {"cards": bots.choose("hard", view)}


def test_a_question_about_no_move_gets_a_message(game):
    client, path = browser_of(make_user()), f"/hands/{chop_seat_zero(game)}/advice/"
    for step, seat in [(6, 1), (7, 1), (-1, 0), (0, 1), (0, 2), (0, 9), ("x", 0), ("9" * 30, 0)]:
        answer = client.post(path, {"step": step, "seat": seat})
        assert (answer.status_code, answer.json()["message"]) == (400, "That seat has no move at that step.")


def test_questions_to_the_bot_are_limited(game, settings):
    settings.ACCOUNT_RATE_LIMITS = {"advice": "1/m/key"}
    client, path = browser_of(make_user()), f"/hands/{chop_seat_zero(game)}/advice/"
    assert [client.post(path, {"step": 0, "seat": 0}).status_code for _ in range(2)] == [200, 429]


def test_a_player_asks_the_bot_one_question_at_a_time(game, monkeypatch):
    client, path, statuses = browser_of(make_user()), f"/hands/{chop_seat_zero(game)}/advice/", []

    def ask():
        statuses.append(client.post(path, {"step": 0, "seat": 0}).status_code)

    with monkeypatch.context() as patch:  # A second question comes while the bot thinks.
        patch.setattr("games.seated_bots.pool.advise", lambda view: ask())
        ask()
    ask()
    assert statuses == [429, 200, 200]


def test_in_a_hand_the_header_counts_the_wager_among_what_the_player_owns(game):
    game.deal()
    assert game.balances()[0] == 30_000
    assert '<span id="balance">50,000<' in browser_of(game.users[0]).get("/history/").text
