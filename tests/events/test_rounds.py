"""From entry to the podium."""

from collections import Counter
from datetime import timedelta

import pytest
from django.utils import timezone

from games import audit, rules
from games.features.events import entering, event_queries, organising, round_tables, rounds, scheduling
from games.features.events.models import Entrant, Event, Pairing
from games.features.my_data import account_closing
from games.models import Hand, Table
from games.plumbing import jobs
from games.store import operator_actions, seats
from tests.support.contest import TERMS, Contest
from tests.support.game import make_guest, make_user, refusal
from tests.support.still_time import traveller, wait  # noqa: F401


@pytest.mark.parametrize("scoring", ["cards", "places"])
def test_the_standings_are_the_referees_nets_and_the_last_round_seats_the_leaders(scoring):
    contest = Contest(6, rounds=3, house_rules={"scoring": scoring})
    contest.enter(make_guest())
    contest.start()
    assert [len(game.users) for game in contest.games()] == [4, 3]
    contest.play_round()
    contest.order(organising.pause, True).play_round()
    leaders = {row.entrant.user for row in event_queries.rows(contest.event)[:4]}
    contest.order(organising.pause, False)
    assert set(contest.games()[0].users) == leaders
    contest.play_round()

    nets = Counter()
    for hand in Hand.objects.all():
        record = hand.named_record()
        nets.update(dict(zip(record["names"], rules.referee(record)["net"], strict=True)))
    assert {entrant.user.name: entrant.net for entrant in Entrant.objects.all()} == dict(nets)
    assert (contest.event.phase, Table.objects.open().count(), list(audit.problems())) == ("over", 0, [])


def test_the_audit_finds_wrong_standings():
    contest = Contest(3, rounds=1).start()
    contest.play_round()
    Entrant.objects.filter(place=1).update(place=2)
    assert ["has place and net" in problem for problem in audit.problems()] == [True]
    Pairing.objects.update(wins=5)
    assert sum("but the hands give" in problem for problem in audit.problems()) == 3


def test_starting_twice_and_driving_twice_seat_a_round_once():
    contest = Contest(5).start().start()
    contest.drive()
    assert (Table.objects.count(), Pairing.objects.count(), contest.event.round) == (2, 5, 1)


def test_beat_seats_a_round_whose_starter_died(monkeypatch):
    contest, queued = Contest(4), []
    organising.start(contest.id, contest.organiser)
    monkeypatch.setattr(jobs, "queue", lambda *task, **_: queued.append(task))
    rounds.queue_due()
    assert queued == [("games.drive_event", contest.id)] and seats.table_of(contest.users[0].pk) is None
    contest.drive()
    assert len({seats.table_of(user.pk) for user in contest.users} - {None}) == 1


def test_it_takes_3_to_256_people(monkeypatch):
    contest = Contest(2)
    assert refusal(contest.start) == "not_enough_players"
    monkeypatch.setattr(rounds, "MOST", 3)
    entering.join(contest.id, contest.enter())
    assert refusal(contest.enter) == "event_full" and Entrant.objects.count() == 3


@pytest.mark.parametrize("action", [organising.start, organising.add_round, organising.end])
def test_only_the_organiser_runs_it(action):
    contest = Contest(3)
    assert refusal(action, contest.id, contest.users[0]) == "not_organiser"


def test_a_latecomer_gets_the_lowest_score_of_the_round_that_they_missed():
    contest = Contest(4).start()
    late = contest.enter()
    contest.play_round()
    lowest = min(Pairing.objects.filter(round=1).values_list("net", flat=True))
    assert contest.row_of(late).line.scores[0] == (lowest, True) and seats.table_of(late.pk)
    assert refusal(contest.enter) == "event_closed"


def test_one_who_withdraws_is_not_seated_again_but_stays_in_the_standings():
    contest = Contest(5)
    entering.withdraw(contest.id, contest.users.pop())
    contest.start()
    entering.withdraw(contest.id, contest.users[0])
    contest.play_round()
    assert [len(game.users) for game in contest.games()] == [3] and len(
        event_queries.lines(contest.event)
    ) == 4


def test_a_pause_holds_the_next_round_and_ends_the_event_after_a_day(traveller):  # noqa: F811
    contest = Contest(3, rounds=3).start().order(organising.pause, True)
    contest.play_round()
    assert (contest.event.round, contest.games()) == (1, [])
    contest.order(organising.pause, False).order(organising.pause, True).play_round()
    traveller.shift(timedelta(days=1, minutes=10))
    contest.drive()
    assert (contest.event.round, contest.event.phase) == (2, "over")


def test_a_pause_does_not_end_while_the_next_round_would_have_nobody_to_pair():
    contest = Contest(3, rounds=2).start().order(organising.pause, True)
    contest.play_round()
    Entrant.objects.filter(user__in=contest.users[1:]).update(status="away")
    assert refusal(contest.order, organising.pause, False) == "not_enough_players"
    entering.join(contest.id, contest.users[1])
    assert [len(game.users) for game in contest.order(organising.pause, False).games()] == [2]


def test_a_round_is_added_once_for_two_taps_even_after_the_end():
    contest = Contest(3, rounds=1).start()
    contest.play_round()
    contest.order(organising.add_round, 0).order(organising.add_round, 0)
    assert (contest.event.phase, contest.event.rounds, contest.games()) == ("playing", 2, [])
    contest.order(organising.pause, False).play_round()
    assert (contest.event.phase, contest.row_of(contest.users[0]).line.hands) == ("over", 2)


def test_an_hour_after_the_end_the_result_is_final(traveller):  # noqa: F811
    contest = Contest(3, rounds=1).start()
    contest.play_round()
    traveller.shift(3600)
    assert refusal(contest.order, organising.add_round) == "event_closed"


def test_a_call_that_seats_nobody_does_not_queue_another(monkeypatch):
    first, second, queued = Contest(8).start(), Contest(0), []
    for user in first.users:
        second.enter(user)
    second.start()
    monkeypatch.setattr(round_tables, "SECONDS_AT_ONCE", -1)
    monkeypatch.setattr(jobs, "queue", lambda *task, **_: queued.append(task))
    second.drive()
    assert queued == []


def test_ending_early_lets_the_hands_in_play_finish():
    contest = Contest(7, hands=3).start()
    playing, idle = contest.games()
    playing.online(0, 1, 2, 3)
    playing.ready(0, 1, 2, 3)
    contest.order(organising.end)
    assert (playing.table.phase, idle.table.phase, contest.event.phase) == ("playing", "closed", "playing")
    playing.play_out()
    contest.settle(playing)
    contest.drive()
    assert (contest.event.phase, Hand.objects.count(), list(audit.problems())) == ("over", 1, [])


def test_a_removed_entrant_loses_the_seat_and_the_place_and_cannot_return():
    contest = Contest(4).start()
    (game,), user = contest.games(), contest.users[0]
    contest.order(organising.remove, Entrant.objects.get(user=user).pk)
    assert seats.table_of(user.pk) is None and user.name not in game.names
    assert (
        len(event_queries.lines(contest.event)) == 3 and refusal(entering.join, contest.id, user) == "removed"
    )
    contest.play_round()
    assert list(audit.problems()) == []


def test_a_closed_account_is_not_seated_again_and_the_rest_go_on():
    contest = Contest(4).start().order(organising.pause, True)
    contest.play_round()
    name = contest.users[0].name
    account_closing.close_account(contest.users[0])
    contest.order(organising.pause, False).play_round()
    names = [row.entrant.user.name for row in event_queries.rows(contest.event)]
    assert len(names) == 4 and name not in names and list(audit.problems()) == []


def test_no_round_begins_during_maintenance():
    contest = Contest(3).start()
    (game,) = contest.games()
    contest.play_hand(game)
    operator_actions.set_maintenance(True)
    contest.drive()
    assert contest.event.round == 1
    operator_actions.set_maintenance(False)
    contest.drive()
    assert contest.event.round == 2


def test_it_starts_at_its_time_or_falls_back_to_its_organiser(traveller):  # noqa: F811
    at = timezone.now() + timedelta(hours=1)
    full, short = Contest(3, starts_at=at), Contest(2, starts_at=at)
    for seconds, phases in ((3599, ["open", "open"]), (1, ["playing", "open"]), (1801, ["playing", "open"])):
        traveller.shift(seconds)
        full.drive(), short.drive()
        assert [full.event.phase, short.event.phase] == phases
    assert short.event.starts_at is None


def test_a_weekly_event_schedules_the_next_once_until_staff_end_one(traveller):  # noqa: F811
    at = timezone.now()
    first = scheduling.create(**TERMS, listed=True, starts_at=at, weekly=True)
    entering.join(first.pk, make_user())
    for seconds in (0, 1, 1800):
        traveller.shift(seconds)
        with rounds.locking.editing(first.pk) as event:
            rounds.advance(event)
    (second,) = event_queries.listed()
    assert (second.starts_at, second.weekly, second.people) == (at + timedelta(weeks=1), True, 0)
    assert Event.objects.get(pk=first.pk).phase == "over"
    organising.end_as_staff(second.pk)
    assert not Event.objects.unfinished()
