"""The site's time zone, daylight saving, and a change of zone on a site with data.

Time stands at 10:00 on Monday 4 January 2027 in Vietnam, which is 19:00 on Sunday in Los Angeles.
"""

from datetime import UTC, date, datetime, timedelta

import pytest
from django.utils import timezone

from games import audit
from games.features.daily import daily_results, days
from games.features.events import event_queries, rounds, scheduling
from games.features.events.forms import EventForm
from games.features.lobby import relief
from games.features.stats.models import Standing
from games.models import Participant
from games.pages.ranges import DaysForm
from games.refusals import Refusal
from games.templatetags import formats
from tests.backoffice.conftest import finished_game
from tests.daily.tries import TODAY, Try
from tests.events.test_rounds import TERMS
from tests.support.game import make_user, set_chips
from tests.support.still_time import traveller  # noqa: F401
from tienlen_site import environment

VIETNAM, WEST, EAST = "Asia/Ho_Chi_Minh", "America/Los_Angeles", "Pacific/Auckland"
HOUR, DAY = timedelta(hours=1), timedelta(days=1)


@pytest.fixture(autouse=True)
def clock(db, settings, no_worker, traveller):  # noqa: F811
    settings.LANGUAGE_CODE = "en"
    return traveller


def test_a_zone_is_read_in_any_case_and_a_bad_one_gets_one_line(monkeypatch):
    monkeypatch.setenv("ZONE", "europe/paris")
    assert environment.time_zone("ZONE", VIETNAM) == "Europe/Paris"
    for bad in ("Paris", "Europe", "+07:00", "../../etc/passwd"):
        monkeypatch.setenv("ZONE", bad)
        with pytest.raises(environment.CannotStart, match="ZONE must name a time zone, such as"):
            environment.time_zone("ZONE", VIETNAM)


def test_pages_name_the_zone(client, settings):
    settings.TIME_ZONE = WEST
    client.force_login(make_user())
    for path in ("/daily/", "/leaderboard/?period=week", "/events/new/"):
        page = client.get(path).text
        assert "Los Angeles time" in page and "Vietnam time" not in page, path
    assert "3 Jan 2027, 19:00 (Los Angeles time)" in formats.moment(timezone.now())


@pytest.mark.parametrize(
    ("zone", "day", "hours"),
    [
        (WEST, "2027-03-14", 23),
        (WEST, "2027-11-07", 25),
        ("America/Santiago", "2027-04-03", 25),  # Its last hour comes twice.
        ("America/Santiago", "2027-09-05", 23),  # It has no midnight.
    ],
)
def test_a_day_on_which_the_clocks_change_is_whole(settings, clock, zone, day, hours):
    settings.TIME_ZONE = zone
    form = DaysForm({"first_day": day, "last_day": day})
    assert form.is_valid()
    first, last = form.between()
    assert round(last.timestamp() - first.timestamp()) == hours * 3600
    clock.move_to(first.timestamp())
    assert formats.redraw_at_midnight()["seconds"] == str(hours * 3600)


def test_a_typed_time_is_the_sites_and_one_that_is_skipped_or_repeated_is_refused(settings):
    settings.TIME_ZONE = WEST

    def form(at):
        return EventForm({"name": "Tết", "rounds": 1, "hands": 1, "starts_at": at})

    for typed in ("2027-03-14T02:30", "2027-11-07T01:30"):
        assert "The clocks change" in form(typed).errors["starts_at"][0]
    summer = form("2027-07-01T19:00")
    assert summer.is_valid() and summer.terms()["starts_at"] == datetime(2027, 7, 2, 2, tzinfo=UTC)


@pytest.mark.parametrize("day", [date(2027, 3, 13), date(2027, 11, 6)])
def test_a_weekly_event_keeps_its_hour_when_the_clocks_change(settings, clock, day):
    settings.TIME_ZONE = WEST
    at = timezone.make_aware(datetime(day.year, day.month, day.day, 20))
    first = scheduling.create(**TERMS, listed=True, starts_at=at, weekly=True)
    clock.move_to(at.timestamp())
    with rounds.locking.editing(first.pk) as event:
        rounds.advance(event)
    [following] = [timezone.localtime(one.starts_at) for one in event_queries.listed() if one.weekly]
    assert (following.date(), following.hour) == (day + 7 * DAY, 20)


@pytest.mark.parametrize("stored_by_release_2", [False, True])
def test_a_hand_stays_on_its_weeks_board(settings, stored_by_release_2):
    before = finished_game()
    if stored_by_release_2:
        Participant.objects.update(week=None)
    settings.TIME_ZONE = WEST
    after = finished_game()
    for game, monday in ((before, "2027-01-04"), (after, "2026-12-28")):
        assert Standing.objects.filter(user=game.users[0], scope=monday).exists()
    assert audit.run() == []
    Participant.objects.update(week=date(2026, 12, 21))
    assert any("when it was not played" in problem for problem in audit.run())


@pytest.mark.parametrize(("before", "after"), [(VIETNAM, WEST), (WEST, VIETNAM)])
def test_a_change_of_zone_pays_no_second_relief(settings, clock, before, after):
    settings.TIME_ZONE, user = before, make_user(chips=0)
    relief.claim(user)
    set_chips(user, 0)
    settings.TIME_ZONE = after
    with pytest.raises(Refusal):
        relief.claim(user)
    clock.shift(2 * DAY)
    assert relief.claim(user) == 5000


def test_going_west_deals_no_revealed_seed_and_keeps_the_streak(settings, clock):
    clock.shift(-DAY)
    sunday = Try().play()
    clock.shift(DAY)
    Try(sunday.user).play()
    settings.TIME_ZONE = WEST
    today, tomorrow = days.current()
    assert (today.day, today.draw, tomorrow.draw) == (TODAY - DAY, 2, 2)
    assert Try().table.server_seed != sunday.table.server_seed
    assert daily_results.standing(sunday.user.pk).streak == 2
    settings.TIME_ZONE = VIETNAM
    days.current()
    assert audit.run() == []


def test_a_day_that_going_east_cuts_short_breaks_no_streak(settings, clock):
    settings.TIME_ZONE = WEST
    clock.shift(-DAY)
    user = Try().play().user  # Saturday evening
    clock.shift(DAY)
    days.current()
    settings.TIME_ZONE = EAST  # Sunday evening becomes Monday afternoon.
    days.current()
    assert daily_results.standing(user.pk).streak == 1
    assert Try(user).play().row.streak == 2
    assert audit.run() == []
    for _day in range(2):
        clock.shift(DAY)
        days.current()
    assert daily_results.standing(user.pk).streak == 0


def test_a_try_that_is_under_way_has_until_the_new_midnight(settings, clock):
    mine = Try().play(4)
    settings.TIME_ZONE = "Europe/Paris"
    clock.shift(15 * HOUR)
    assert mine.play(1).row.streak == 1
    settings.TIME_ZONE = VIETNAM
    assert audit.run() == []
