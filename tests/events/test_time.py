"""An event costs nothing while it waits, and outlasts an outage or a clock that was wrong."""

import time
from datetime import timedelta

import pytest
from django.utils import timezone

from games.features.events import entering, organising, round_tables, rounds, scheduling
from games.features.events.models import Event
from games.models import Pulse
from games.plumbing import jobs, pulses
from games.store import sweep
from tests.support.contest import TERMS, Contest
from tests.support.game import make_user
from tests.support.still_time import traveller, wait  # noqa: F401

# ruff: noqa: F811
DAY = 24 * 3600


@pytest.fixture
def beat(monkeypatch):
    """Drives the events that beat finds due, and returns how many those were. All other tasks are lost."""
    queued = []
    monkeypatch.setattr(jobs, "queue", lambda *task, **_: queued.append(task))

    def beat():
        queued.clear()
        rounds.queue_due()
        due = [event_id for _task, event_id in queued]
        for event_id in due:
            round_tables.drive(event_id)
        return len(due)

    return beat


def test_a_round_in_play_is_not_driven_until_a_table_closes_even_if_that_task_is_lost(beat, traveller):
    contest = Contest(3).start()
    assert [beat(), beat()] == [1, 0]
    traveller.shift(30)
    assert beat() == 0
    contest.play_hand(contest.games()[0])
    assert (beat(), contest.event.round) == (1, 2)


def test_an_entrant_who_plays_in_another_event_is_looked_for_only_now_and_then(beat, traveller):
    first, second = Contest(3).start(), Contest(3)
    second.enter(first.users[0])
    second.start()
    assert [beat(), beat()] == [2, 0]
    traveller.shift(round_tables.BUSY_SECONDS)
    assert [beat(), beat()] == [1, 0]


def test_an_event_that_lacks_its_third_entrant_is_driven_when_one_comes(beat, traveller):
    contest = Contest(2, starts_at=timezone.now())
    assert [beat(), beat()] == [1, 0]
    traveller.shift(5)
    contest.enter()
    assert (beat(), contest.event.phase) == (1, "playing")


@pytest.mark.parametrize("clock_runs", [False, True], ids=["all down", "only the web"])
def test_a_move_before_the_first_sweep_does_not_cost_the_round_an_outage(traveller, clock_runs):
    (game,) = Contest(3, hands=4, minutes=2).start().games()
    game.online(0, 1, 2)
    game.deal()
    pulses.web_pulse("web", time.time(), 0, 0, 3, 3)
    sweep.sweep()
    ends_at = game.state()["table"]["event"]["ends_at"]
    for _ in range(35):
        traveller.shift(2)
        if clock_runs:
            sweep.sweep()
    pulses.web_pulse("web", time.time(), time.time(), 0, 3, 3)
    game.acts("3S")
    sweep.sweep()
    assert game.state()["table"]["event"]["ends_at"] == ends_at + 70


def test_an_outage_does_not_use_up_the_wait_for_a_second_player(wait, traveller):
    (game,) = Contest(3).start().games()
    wait(0)
    traveller.shift(300)
    game.online(0)
    sweep.sweep()
    wait(119)
    assert game.table.phase == "waiting"


def test_a_round_goes_on_after_the_clock_was_a_day_ahead(beat, traveller):
    contest = Contest(3).start()
    sweep.sweep()
    for step in (DAY, -DAY):
        traveller.shift(step)
        sweep.sweep()
        if step > 0:
            contest.play_hand(contest.games()[0])
        beat(), beat()
    (game,) = contest.games()
    assert game.state()["table"]["event"]["ends_at"] == contest.event.round_ends_at == time.time() + 600
    assert contest.event.due_at <= time.time() + 60 and Pulse.objects.get().at == time.time()
    contest.play_hand(game)
    assert (beat(), contest.event.phase) == (1, "over")


def test_what_was_given_up_by_a_clock_that_was_ahead_goes_on_waiting(beat, traveller):
    at = timezone.now() + timedelta(hours=1)
    scheduled, unscheduled = Contest(3, starts_at=at), Contest(3)
    weekly = scheduling.create(**TERMS, starts_at=at, weekly=True)
    entering.join(weekly.pk, make_user())
    paused = Contest(3).start().order(organising.pause, True)
    paused.play_round()
    ids = [scheduled.id, unscheduled.id, weekly.pk, paused.id]

    def standing():
        return list(
            Event.objects.filter(pk__in=ids).order_by("pk").values_list("phase", "starts_at", "paused")
        )

    before = standing()
    traveller.shift(31 * DAY)
    beat()
    assert [row[:2] for row in standing()][:3] == [("open", None), ("over", None), ("over", at)]
    traveller.shift(-31 * DAY)
    beat()
    assert standing() == before and not paused.event.entrants.exclude(place=None) and beat() == 0
    assert Event.objects.get(weekly=True).starts_at == at + timedelta(weeks=1)
    traveller.shift(3600)
    beat()
    assert scheduled.event.phase == "playing"
