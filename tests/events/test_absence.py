"""An empty seat pays nobody, and missing play never pays."""

import pytest

from games.features.events import audit, organising, standings
from games.features.events.models import Entrant
from games.features.events.standings import Result
from games.models import Hand
from tests.support import send
from tests.support.contest import Contest
from tests.support.still_time import traveller, wait  # noqa: F401

# ruff: noqa: F811


def scores(contest, users):
    return [tuple(contest.row_of(user).line.scores[0]) for user in users]


def statuses(contest, users):
    return [contest.row_of(user).entrant.status for user in users]


def test_a_no_show_pays_nobody_and_scores_as_the_lowest_who_played():
    contest = Contest(3, hands=2).start()
    (game,), late = contest.games(), contest.enter()
    for _ in range(2):
        contest.sweep_hand(game, 0, 1)
    # Each hand cost seat 1 26 for being frozen, and 3 for a black 2.
    assert scores(contest, [*game.users, late]) == [(58, False), (-58, False), (-58, True), (-58, True)]
    assert statuses(contest, game.users) == ["in", "in", "away"] and list(audit.problems()) == []


def test_a_known_no_show_is_not_waited_for_again(traveller):
    contest = Contest(3, hands=2).start()
    (game,) = contest.games()
    traveller.shift(20)
    contest.sweep_hand(game, 0, 1)
    game.ready(0, 1)
    assert game.table.phase == "playing"


def test_one_who_is_back_joins_from_the_next_deal_and_keeps_their_own_net():
    contest = Contest(3, hands=2).start()
    (game,) = contest.games()
    contest.sweep_hand(game, 0, 1)
    contest.sweep_hand(game, 2, 0, 1)
    line = contest.row_of(game.users[2]).line
    assert (line.hands, line.missed, statuses(contest, game.users)) == (1, 0, ["in"] * 3) and line.net > 0


def test_a_leader_cannot_keep_the_lead_by_going_offline():
    contest = Contest(3, hands=2).start()
    (game,) = contest.games()
    contest.sweep_hand(game, 0, 1, 2)
    contest.sweep_hand(game, 1, 2)
    assert scores(contest, game.users) == [(-61, True), (0, False), (-61, False)]


def test_one_who_waits_alone_for_two_minutes_scores_0_and_has_missed_nothing(wait):
    contest = Contest(7).start()
    full, lone = contest.games()
    lone.online(0)
    contest.sweep_hand(full, 0, 1, 2, 3)
    state = lone.state()
    assert state["table"]["event"]["waits_until"] == state["now"] + 120
    wait(100)
    lone.online()  # They have given up, and gone to look at the standings.
    wait(19)
    assert lone.table.phase == "waiting"
    wait(1)
    assert (lone.table.phase, lone.hand) == ("closed", None)
    assert scores(contest, lone.users) == [(0, False), (-32, True), (-32, True)]
    assert statuses(contest, lone.users) == ["in", "away", "away"] and list(audit.problems()) == []


def test_a_second_player_who_comes_in_time_gets_a_deal(wait):
    (game,) = Contest(3).start().games()
    game.online(0)
    wait(119)
    game.online(0, 2)
    wait(20)
    assert [bool(name) for name in game.hand["names"]] == [True, False, True]


@pytest.mark.parametrize(("own", "missed"), [(-73, -73), (40, -9)])
def test_the_lowest_is_of_whole_rounds_and_going_away_never_improves_a_net(own, missed):
    results = [
        Result(1, 1, 9, 2, 2, False),
        Result(2, 1, -9, 2, 0, False),
        Result(3, 1, own, 1, 0, True, True),
    ]
    nets = {line.entrant: line.net for line in standings.rank([1, 2, 3, 4], results, 1)}
    assert nets == {1: 9, 2: -9, 3: missed, 4: -9}


def test_the_net_of_one_who_became_absent_is_nobody_elses_score(wait):
    contest = Contest(3).start()
    (game,), late = contest.games(), contest.enter()
    game.online(0, 1, 2)
    game.deal()
    for first, second in (("3S", "3C"), ("4S", "4C")):
        game.acts(first, second)
        wait(30)
        game.acts("5S" if first == "3S" else "6S", "pass")
    game.play_out()
    contest.settle(game)
    nets = Hand.objects.get().result["net"]
    assert nets[2] < min(nets[:2]) == contest.row_of(late).line.net and list(audit.problems()) == []


def test_the_net_of_a_removed_entrant_is_nobody_elses_score():
    contest = Contest(3).start().order(organising.pause, True)
    (game,), late = contest.games(), contest.enter()
    contest.sweep_hand(game, 0, 1, 2)
    assert contest.row_of(late).line.net == -32
    contest.order(organising.remove, Entrant.objects.get(user=game.users[2]).pk).order(organising.end)
    assert contest.row_of(late).entrant.net == -29 and list(audit.problems()) == []


def test_one_who_misses_the_last_deal_and_is_back_for_the_end_keeps_their_net():
    contest = Contest(3, hands=2).start()
    (game,) = contest.games()
    contest.sweep_hand(game, 0, 1, 2)
    game.online(1, 2)
    game.ready(1, 2)
    game.online(0, 1, 2)
    game.play_out()
    contest.settle(game)
    assert (game.hand["names"][0], scores(contest, game.users[:1])) == (None, [(61, False)])


def test_a_look_in_by_another_or_leaving_takes_nothing_from_one_who_waited(wait):
    (game,) = (contest := Contest(3).start()).games()
    game.online(0)
    wait(110)
    send.leave(game.code, game.users[0].pk)
    game.online(1)
    wait(10)
    assert [missed for _net, missed in scores(contest, game.users)] == [False, False, True]


def test_ending_the_event_as_a_round_begins_counts_against_nobody_who_is_still_on_their_way():
    (game,) = (contest := Contest(3).start()).games()
    game.online(0)
    contest.order(organising.end).drive()
    assert (contest.event.phase, scores(contest, game.users)) == ("over", [(0, False)] * 3)
