"""Chips won from provisional players count on no board."""

import pytest
from django.core.management import call_command

from games import audit
from games.features.ratings import arithmetic
from games.features.ratings.provisional_chips import left_out
from games.features.stats.models import Standing
from games.models import Participant
from games.play.leavers import chips_won_from
from games.rules import Payment, net_chips
from games.rules.money import nets
from tests.support.game import Game

WINNER, FRIEND, STRANGER, NEW = range(4)


@pytest.mark.parametrize(
    ("paid", "leavers", "wager", "on_the_boards"),
    [
        pytest.param([(NEW, WINNER, 9), (STRANGER, WINNER, 4)], [], 999, [40, 0, -40, -90], id="plain"),
        pytest.param([(NEW, WINNER, 90), (STRANGER, WINNER, 4)], [], 300, [40, 0, -40, -300], id="short"),
        pytest.param(
            [(NEW, WINNER, 9), (STRANGER, WINNER, 4)], [NEW], 999, [40, 0, -40, -90], id="also left"
        ),
        pytest.param([(NEW, WINNER, 9), (STRANGER, WINNER, 4)], [STRANGER], 999, [0, 0, -40, -90], id="each"),
        pytest.param([(WINNER, NEW, 9), (STRANGER, NEW, 4)], [], 999, [-90, 0, -40, 130], id="lost to them"),
        pytest.param(
            [(NEW, FRIEND, 20), (FRIEND, WINNER, 20), (STRANGER, WINNER, 4)],
            *([], 999, [40, -200, -40, -200]),
            id="passed along",
        ),
        pytest.param(
            [(NEW, WINNER, 1), (STRANGER, FRIEND, 20), (FRIEND, WINNER, 5)],
            *([], 999, [50, 150, -200, -10]),
            id="passed along from an established player",
        ),
    ],
)
def test_what_a_hand_puts_on_the_boards(paid, leavers, wager, on_the_boards):
    payments = [Payment(*line, "chop") for line in paid]
    chips = net_chips(nets(payments, 4), 10, [wager] * 4)
    omitted = left_out([NEW], leavers, payments, 10, chips)
    from_leavers = [chips_won_from(leavers, seat, payments, 10, chips) for seat in range(4)]
    assert [chips[seat] - from_leavers[seat] - omitted[seat] for seat in range(4)] == on_the_boards


def problems():
    """The hands here are dealt from chosen cards."""
    return [problem for problem in audit.run() if "does not follow from its seeds" not in problem]


def board_chips(user):
    [chips] = {row.board_chips for row in Standing.objects.filter(user=user)}
    return chips


@pytest.fixture
def established_after_two(db, monkeypatch):
    monkeypatch.setattr(arithmetic, "HANDS_NEEDED", 2)
    monkeypatch.setattr(arithmetic, "OPPONENTS_NEEDED", 1)


def test_a_payer_counts_from_the_hand_after_the_one_that_establishes_them(established_after_two, monkeypatch):
    game, totals = Game(2), []
    for _ in range(3):
        game.quick_hand()
        totals.append(board_chips(game.users[0]))
    assert (totals, board_chips(game.users[1]), problems()) == ([0, 0, 2900], -8700, [])

    Participant.objects.update(provisional=False, from_provisional=0)
    Standing.objects.update(from_provisional=0)
    assert ["is down for provisional False" in problem for problem in problems()] == [True] * 4
    call_command("rebuild_ratings")
    assert (board_chips(game.users[0]), problems()) == (2900, [])

    monkeypatch.setattr(arithmetic, "HANDS_NEEDED", 1)
    call_command("rebuild_ratings")
    assert (board_chips(game.users[0]), problems()) == (5800, [])


def test_house_rules_are_no_way_round(established_after_two):
    game = Game(2, house_rules={"pass_locks": False})
    for _ in range(3):
        game.quick_hand()
    assert set(Participant.objects.values_list("hand__ranked", "hand__rated")) == {(True, False)}
    assert (board_chips(game.users[0]), problems()) == (0, [])
