"""What carries one event into the next: running it again, lists, podiums and calendars."""

from datetime import UTC, datetime, timedelta

import icalendar
import pytest
from django.utils import timezone

from accounts import players
from accounts.models import SiteSettings
from games.features.events import event_queries, organising, round_tables, scheduling
from games.features.events.models import Event
from tests.events.test_pages import browser_of
from tests.support.contest import TERMS, Contest
from tests.support.game import make_guest, make_user, refusal
from tests.support.pages import shown
from tests.support.still_time import traveller  # noqa: F401

# ruff: noqa: F811
pytestmark = pytest.mark.sqlite


@pytest.fixture(autouse=True)
def in_english(settings):
    settings.LANGUAGE_CODE = "en"


def finished(**terms):
    """The contest, its address and its winner."""
    contest = Contest(3, rounds=1, **terms).start()
    (game,) = contest.games()
    contest.sweep_hand(game, 0, 1, 2)
    contest.drive()
    return contest, f"/events/{contest.event.code}/", game.users[0]


def entry_in(response):
    (entry,) = icalendar.Calendar.from_ical(response.content).walk("VEVENT")
    return entry


def test_the_organiser_runs_it_again_once_and_the_old_link_leads_there(client):
    contest, url, winner = finished(listed=True)
    organiser = browser_of(contest.organiser)
    assert 'id="again"' in organiser.get(url).text and 'id="again"' not in browser_of(winner).get(url).text
    assert refusal(organising.run_again, contest.id, winner) == "not_organiser"
    stamp = event_queries.stamp(contest.event)
    (new_url,) = {organiser.post(f"{url}again/").url for _ in range(2)}
    again = Event.objects.unfinished().get()
    assert new_url == f"/events/{again.code}/" and new_url in client.get(url).text
    assert new_url in client.get(f"{url}live/", {"stamp": f"{stamp}.None"}).text
    assert (again.terms(), again.organiser) == (contest.event.terms(), contest.organiser)
    assert refusal(organising.run_again, again.pk, contest.organiser) == "not_over"
    organising.end(again.pk, contest.organiser)
    assert organiser.post(f"{url}again/").url not in (url, new_url)


def test_without_an_organiser_a_player_runs_an_unlisted_copy(client):
    contest, url, winner = finished(listed=True)
    players.close_account(contest.organiser)
    assert refusal(organising.run_again, contest.id, make_guest()) == "not_organiser"
    copy = organising.run_again(contest.id, winner)
    assert (copy.organiser, copy.listed) == (winner, False) and copy.code not in client.get(url).text


def test_lists_show_the_date_and_the_winner():
    contest, _url, winner = finished()
    other = next(user for user in contest.users if user != winner)
    for user, path in ((contest.organiser, "/events/"), (other, "/events/"), (other, "/history/")):
        page = browser_of(user).get(path)
        line = next(item for item in page.text.split("<li>") if "Won by" in item)
        assert f"Won by <bdi>{winner.name}</bdi>" in line and 'datetime="2027-01-04T10:00' in line


@pytest.mark.parametrize("listed", [True, False])
def test_a_profile_names_an_unlisted_event_only_to_those_who_were_in_it(listed):
    contest, url, winner = finished(listed=listed, name="Đám giỗ")
    for viewer, knows in ((make_user(), listed), (contest.organiser, True), (contest.users[1], True)):
        page = browser_of(viewer).get(f"/players/{winner.username}/")
        assert "Podiums First 1" in shown(page) and "No. 1 of 3" in shown(page)
        assert (url in page.text, "Đám giỗ" in page.text) == (knows, knows)


def test_a_calendar_gets_the_time_the_link_and_the_name_as_text():
    SiteSettings.objects.update_or_create(pk=1, defaults={"joining": "by_code", "invitation_code": "hoamai"})
    name, at = "Tết; A, B\\ END:VEVENT", datetime(2027, 1, 9, 13, tzinfo=UTC)
    contest = Contest(0, name=name, starts_at=at)
    browser, url = browser_of(contest.organiser), f"/events/{contest.event.code}/"
    entry = entry_in(browser.get(f"{url}calendar.ics"))
    assert (entry["summary"], entry.start, entry.end) == (name, at, at + timedelta(minutes=20))
    assert entry["url"] == f"http://testserver{url}" and "rrule" not in entry
    assert browser.get(f"/events/{Contest(0).event.code}/calendar.ics").status_code == 404


def test_a_weekly_hour_that_the_clocks_skip_moves_only_that_week(client, settings, traveller):
    settings.TIME_ZONE = "America/Los_Angeles"
    event = scheduling.create(
        **TERMS, starts_at=timezone.make_aware(datetime(2027, 3, 7, 2, 30)), weekly=True
    )
    held, entries = [], []
    for _ in range(3):
        event.refresh_from_db()
        held.append(f"{timezone.localtime(event.starts_at):%d %H:%M}")
        answer = client.get(f"/events/{event.code}/calendar.ics")
        entries.append(entry_in(answer))
        traveller.move_to(event.starts_at)
        round_tables.drive(event.pk)
        event = Event.objects.get(weekly=True)
    assert held == ["07 02:30", "14 03:30", "21 02:30"]
    assert [f"{entry.start:%d %H:%M}" for entry in entries] == ["07 02:30", "14 02:30", "21 02:30"]
    assert len({entry["uid"] for entry in entries}) == 1 and entries[0]["rrule"]["freq"] == ["WEEKLY"]
    assert "BEGIN:VTIMEZONE" in answer.text and "DTSTART;TZID=America/Los_Angeles:" in answer.text


def test_a_muted_organiser_runs_an_event_again_only_unlisted():
    contest = Contest(0, listed=True).order(organising.end)
    contest.organiser.is_muted = True
    assert not organising.run_again(contest.id, contest.organiser).listed
