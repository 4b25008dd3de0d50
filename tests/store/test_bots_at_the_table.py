import os

import pytest

from games import bots
from games.features.lobby import quick_play
from games.models import Hand, Table, Tally
from games.play import moving
from games.plumbing import jobs, tallies
from games.protocol.commands import Hint
from games.seated_bots import bot_turns, pool
from games.store import table_queries
from ledger import accounts
from ledger.models import Account
from tests.support import send
from tests.support.game import CHOPPING, FOUR_PAIRS, PLAIN, Game, make_user, refusal


@pytest.fixture(autouse=True)
def no_pause_and_no_hurry(monkeypatch):
    monkeypatch.setattr(bot_turns, "PAUSE_SECONDS", (0, 0))
    monkeypatch.setattr(bot_turns, "SOLO_PACE", (0, 0))
    monkeypatch.setattr(pool, "ANSWER_SECONDS", 60)


@pytest.fixture
def asked(monkeypatch):
    """The arguments of each `games.think` task."""
    calls = []
    monkeypatch.setattr(jobs, "queue", lambda task, *args: task == "games.think" and calls.append(args))
    return calls


def think(code, hand_id, step, seat):
    """What the task does, on this thread."""
    bot_turns.play(bot_turns._table_at(code, hand_id, step, seat), seat)


def with_bots(level="easy", **terms):
    game = Game(1, **terms)
    send.add_bot(game.code, game.users[0].pk, level, fill=True)
    return game


def test_only_the_host_adds_bots_and_only_at_low_stakes():
    game, dear = Game(2), Game(1, stake=101)
    assert refusal(send.add_bot, game.code, game.users[1].pk) == "not_host"
    assert refusal(send.add_bot, dear.code, dear.users[0].pk) == "stake_too_high"
    assert refusal(send.add_bot, game.code, game.users[0].pk, "easy", 1) == "seat_taken"
    send.add_bot(game.code, game.users[0].pk, "hard")
    assert game.state()["seats"][2]["bot"] == "hard" and "[bot]" in game.names[2]
    send.remove(game.code, game.users[0].pk, 2)
    assert game.names[2] is None


def test_bots_play_a_whole_unranked_hand_with_the_houses_chips(asked, wait):
    game = with_bots("normal")
    assert game.hand is None
    game.deal()
    assert Account.objects.get(pk=accounts.HOUSE).balance == -60_000
    while (hand := game.hand)["result"] is None:
        if hand["last_call"]:
            wait(5)
        elif hand["turn"] == 0:
            game.acts(next(iter(hand["plays"]), "pass"))
        else:
            think(*asked[-1])
    game.settle()
    assert Account.objects.get(pk=accounts.HOUSE).balance == 50_000 - game.balances()[0] != 0
    assert not Hand.objects.get().ranked


def test_a_bot_chops_out_of_turn(asked):
    game = with_bots("normal")
    game.deal([CHOPPING[3], CHOPPING[0], CHOPPING[1], CHOPPING[2]])
    game.acts("2D 2H")
    assert [call[-1] for call in asked] == [1, 2]
    think(*asked[1])
    assert game.hand["pile"] == {"seat": 2, "cards": FOUR_PAIRS}
    assert refusal(think, *asked[0]) == "stale"


def test_a_bot_is_told_the_same_whatever_the_hidden_cards(asked, monkeypatch):
    views = []
    monkeypatch.setattr(pool, "ask", lambda _level, view, **_: views.append(view) or "3C")
    for cards in (PLAIN, [PLAIN[3], PLAIN[1], PLAIN[0], PLAIN[2]]):
        with_bots().deal(cards, lead=1)
        think(*asked[-1])
    assert views[0] == views[1]


@pytest.fixture
def fallbacks():
    tallies.store()
    Tally.objects.all().delete()
    return lambda: tallies.store() or tallies.read()


def normal_move(game, seat):
    return bots.choose("normal", bots.position_of(table_queries.current(game.code).hand.record, seat))


def test_the_clock_makes_the_normal_bots_move_for_a_hard_one_that_is_late_and_counts_it(wait, fallbacks):
    game = with_bots("hard")
    game.deal()
    game.acts("3S")
    expected = normal_move(game, 1)
    wait(3.9)
    assert game.hand["step"] == 1
    wait(0.2)
    assert (game.hand["last_action"]["action"], fallbacks()) == (expected, {"late": 1})


def test_a_hard_bot_without_an_answer_makes_the_normal_bots_move_at_once(asked, monkeypatch, fallbacks):
    def no_process(*_, **__):
        raise OSError("out of memory")

    monkeypatch.setattr(pool, "_idle", {})
    monkeypatch.setattr(pool.children, "start", no_process)
    game = with_bots("hard")
    game.deal()
    game.acts("3S")
    expected = normal_move(game, 1)
    think(*asked[-1])
    assert (game.hand["last_action"]["action"], fallbacks()) == (expected, {"no_answer": 1})


@pytest.mark.sqlite
def test_a_hard_bot_skips_its_search_only_after_a_long_wait(monkeypatch, fallbacks, client, settings):
    submitted = []
    monkeypatch.setattr(bot_turns, "_submit", lambda _code, work, *_: submitted.append(work))
    for limit in (60, 0, 60):
        monkeypatch.setattr(bot_turns, "SEARCH_BY_SECONDS", limit)
        game = with_bots("hard")
        game.deal()
        game.acts("3S")
        bot_turns._start(table_queries.current(game.code), 1)
        while submitted:
            submitted.pop()()
        assert game.hand["step"] == 2
    assert fallbacks() == {"no_search": 1}
    settings.METRICS_TOKEN = "token"
    metrics = client.get("/metrics", headers={"authorization": "Bearer token"}).text
    assert 'tienlen_bot_fallbacks_total{reason="no_search"} 1.0' in metrics


def test_a_bot_process_that_dies_is_replaced():
    game = Game(2)
    game.deal()
    view = bots.position_of(table_queries.current(game.code).hand.record, 0)
    choice = pool.ask("hard", view, search=False)
    assert choice in game.hand["plays"]
    pool._idle[False][-1].kill()
    with pytest.raises(pool.NoAnswer):
        pool.ask("hard", view, search=False)
    assert pool.ask("hard", view, search=False) == choice


def test_a_hint_is_only_for_the_player_on_turn():
    game = Game(2)
    game.deal()
    table, hint = table_queries.current(game.code), Hint(game.hand["id"], 0)
    assert moving.own_turn(table, game.users[0].pk, hint)[1] == 0
    assert refusal(moving.own_turn, table, game.users[1].pk, hint) == "not_your_turn"


def test_a_bot_gives_its_seat_to_a_person_between_hands():
    game = with_bots(size=2)
    send.sit(game.code, make_user("lan").pk)
    assert (game.names[1], game.state()["seats"][1]["bot"]) == ("lan", None)


def test_a_bot_in_a_hand_gives_its_seat_once_the_hand_is_settled(wait):
    game = with_bots(size=2)
    game.deal()
    send.sit(game.code, make_user("lan").pk)
    assert game.state()["seats"][1]["claimed_by"] == "lan"
    assert refusal(send.sit, game.code, make_user().pk) == "seat_taken"
    while game.table.phase != "waiting":
        wait(30)
    assert (game.names[1], game.state()["seats"][1]["cards_left"]) == ("lan", None)


def test_playing_with_bots_opens_a_private_table_that_the_player_can_afford():
    table = Table.objects.get(code=quick_play.with_bots(make_user(chips=300).pk, "hard"))
    assert (table.private, table.stake, table.seats.filter(bot="hard").count()) == (True, 10, 3)
    assert refusal(quick_play.with_bots, make_user().pk, "genius") == "bad_message"


@pytest.mark.sqlite
def test_a_hard_bots_process_gives_way_to_the_site_only_once_it_has_loaded(asked, monkeypatch):
    set_to, set_niceness = [], pool.children.set_niceness
    monkeypatch.setattr(pool, "_idle", {})
    monkeypatch.setattr(pool, "ANSWER_SECONDS", 60)
    monkeypatch.setattr(pool.children, "set_niceness", lambda *to: set_to.append(to[1]) or set_niceness(*to))
    with_bots("hard").deal(lead=1)
    think(*asked[-1])
    with pool._idle[True].pop() as process:
        assert set_to == [0, pool.NICENESS] and os.getpriority(os.PRIO_PROCESS, process.pid) >= pool.NICENESS
