import json
from dataclasses import replace

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games import bots, rules
from games.features.practice.play_on import Continuation
from games.models import Hand
from tests.history.conftest import browser_of, chop_seat_zero, freeze_seat_one
from tests.support.game import CHOPPING, FOUR_PAIRS, Game, make_user
from tests.support.pages import shown

pytestmark = pytest.mark.sqlite


@pytest.fixture
def game():
    return Game(2, house_rules={"instant_wins": "off"})


def send(client, hand_id, step, actions=(), **move):
    fields = {"actions": actions if isinstance(actions, str) else json.dumps(actions), **move}
    return client.post(f"/hands/{hand_id}/play/move/?step={step}", fields)


def record_of(*actions, lead=0, **house_rules):
    deal = [rules.parse_cards(cards) for cards in CHOPPING]
    return rules.Record(deal, lead, False, rules.HouseRules(instant_wins="off", **house_rules), actions)


STRICT = rules.PRESETS["thirteen"].to_json() | {"first_lead": "lowest", "finish_on_two": False}


@pytest.mark.parametrize("house_rules", [*({"scoring": name} for name in rules.SCORINGS), STRICT])
def test_a_hand_is_played_on_to_a_bill_under_its_own_rules_and_nothing_is_written(house_rules, monkeypatch):
    monkeypatch.setattr("games.seated_bots.pool.advise", lambda view: bots.choose("normal", view))
    game = Game(4, house_rules=house_rules | {"instant_wins": "off", "pass_locks": False})
    game.deal()
    game.play_out()
    game.settle()
    hand, client = Hand.objects.get(), browser_of(game.users[2])
    with CaptureQueriesContext(connection) as queries:
        reply = send(client, hand.pk, 5).json()
        while reply["hint"]:
            assert {state["hand"]["leftovers"] for state in reply["states"]} == {None}
            reply = send(client, hand.pk, 5, reply["actions"], move=reply["hint"]).json()
    assert [query["sql"] for query in queries if not query["sql"].startswith("SELECT")] == []
    state = reply["states"][-1]
    line = rules.referee(hand.record() | {"actions": hand.actions[:5] + reply["actions"]})
    assert state["you"] == 2 and line["winner"] is not None
    assert state["hand"]["result"] == line | {"chips": [0] * 4}
    assert state["hand"]["house_rules"] == hand.house_rules


def test_a_player_keeps_their_seat_and_anyone_else_takes_the_seat_to_move(game):
    hand_id = chop_seat_zero(game)

    def seat(user, step):
        page = browser_of(user).get(f"/hands/{hand_id}/play/", {"step": step})
        return page.context["start"]["states"][0]["you"]

    assert [seat(game.users[0], 1), seat(None, 0), seat(None, 1), seat(make_user(), 1)] == [0, 0, 1, 1]
    assert [
        state and state["bot"] for state in send(browser_of(None), hand_id, 1).json()["states"][0]["seats"]
    ] == [
        "normal",
        None,
        None,
        None,
    ]


def test_only_a_finished_hand_that_the_viewer_may_open_is_played_on():
    game = Game(2, private=True, house_rules={"instant_wins": "off"})
    finished = freeze_seat_one(game)
    game.deal()
    own = browser_of(game.users[0])
    for client, hand_id, status in (
        (own, finished, 200),
        (own, game.hand["id"], 403),
        (browser_of(make_user()), finished, 403),
        (browser_of(None), finished, 403),
        (own, "nonsense", 404),
    ):
        assert client.get(f"/hands/{hand_id}/play/").status_code == status
        assert send(client, hand_id, 0).status_code == status


def test_bad_input_gets_its_reason(game):
    hand_id, client = chop_seat_zero(game), browser_of(game.users[0])
    for step, words in ((6, "is over"), (7, "no such step"), (-1, "no such step"), ("x", "no such step")):
        page = client.get(f"/hands/{hand_id}/play/", {"step": step})
        assert page.status_code == 400 and words in shown(page)
    for actions, move, error in (
        ("{", "3S", "bad_message"),
        ('[[0, "3S", 1]]', "3S", "bad_message"),
        ([[1, "3H"]], "3S", "stale"),
        ([[0, "2S"], [-1, "3H"]], "3S", "stale"),
        ([[0, "2S"], [99, FOUR_PAIRS]], "3S", "stale"),
        ([[0, "timeout"]], "3S", "stale"),
        ([], "timeout", "bad_message"),
        ([], "pass", "cannot_pass"),
        ([], "2H", "not_your_cards"),
        ([[0, "3S"]], "4S", "not_your_turn"),
    ):
        response = send(client, hand_id, 0, actions, move=move)
        assert (response.status_code, response.json()["error"]) == (400, error), (actions, move)


def test_moves_are_limited(game, settings):
    settings.ACCOUNT_RATE_LIMITS = {"practice": "1/d/key"}
    hand_id, client = chop_seat_zero(game), browser_of(game.users[0])
    assert [send(client, hand_id, 0).status_code for _ in range(2)] == [200, 429]


def test_the_hint_is_the_move_that_a_question_gets(game):
    hand_id, client = chop_seat_zero(game), browser_of(game.users[0])
    asked = client.post(f"/hands/{hand_id}/advice/", {"step": 0, "seat": 0}).json()["cards"]
    assert (
        send(client, hand_id, 0).json()["hint"] == send(browser_of(None), hand_id, 0).json()["hint"] == asked
    )


def test_visitors_at_one_address_share_a_limit_on_hints_which_stops_no_move(game, settings):
    settings.ACCOUNT_RATE_LIMITS = {"advice": "1/d/key"}
    hand_id = chop_seat_zero(game)
    unasked, first, second = (
        send(browser_of(None), hand_id, 0, **fields).json() for fields in ({"hint": "off"}, {}, {})
    )
    assert unasked["hint"] is None and first["hint"] and "no_hint" not in unasked | first
    assert second["hint"] is None and second["no_hint"] and second["states"] == first["states"]
    assert send(browser_of(game.users[0]), hand_id, 0).json()["hint"]


def test_a_bot_is_given_its_own_cards_alone(monkeypatch):
    views, choose = [], bots.choose
    monkeypatch.setattr(bots, "choose", lambda level, view: views.append(view) or choose(level, view))
    game = Continuation(record_of(), 0, 0)
    game.move("3S")
    game.run_bots()
    assert [(view["seat"], view["cards"]) for view in views[:2]] == [
        (seat, rules.format_cards(rules.parse_cards(CHOPPING[seat]))) for seat in (1, 2)
    ]


# Seat 1, with four pairs, has passed, and then a 2 is played.
AFTER_A_TWO = ((0, "3S"), (1, "pass"), (2, "2C"))


@pytest.mark.parametrize("out_of_turn", [True, False])
def test_a_bot_chops_out_of_turn_where_the_house_allows(out_of_turn):
    game = Continuation(record_of(*AFTER_A_TWO, chop_out_of_turn=out_of_turn), 3, 0)
    game.run_bots()
    assert ((1, FOUR_PAIRS) in game.actions) == out_of_turn


@pytest.mark.parametrize("passes", [(), ((3, "pass"), (0, "pass"))], ids=["out of turn", "last call"])
def test_the_player_is_offered_a_chop_and_may_decline_it(passes):
    record = record_of(*AFTER_A_TWO, *passes)
    chopping, declining = (Continuation(record, len(record.actions), 1) for _ in range(2))
    chopping.run_bots()
    assert not chopping.actions
    chopping.move(FOUR_PAIRS)
    assert chopping.position.trick[-1].chop
    declining.move("pass")
    declining.run_bots()
    assert declining.actions and all(seat != 1 for seat, _ in declining.actions)


def test_a_last_call_that_nobody_uses_gives_the_player_the_lead():
    record = record_of((0, "3S"), (1, "pass"), (2, "2C"), (3, "pass"), (0, "pass"))
    deal = record.deal
    record = replace(
        record, deal=[deal[0], deal[3], deal[2], None], actions=record.actions[:3] + record.actions[4:]
    )
    game = Continuation(record, 4, None)
    assert game.position.last_call and game.you == 2
    game.run_bots()
    assert (game.position.turn, game.position.pile) == (2, None)
