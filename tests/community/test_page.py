"""Hội, for a visitor, a newcomer and a regular."""

import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.features.clubs import club_tables, founding, membership
from games.features.clubs.models import Club
from games.features.events import entering, organising
from games.features.friends import online_status
from tests.clubs.seasons.league import League, leave
from tests.friends.conftest import friend_of, pulse
from tests.history.conftest import browser_of
from tests.support.contest import TERMS, Contest
from tests.support.game import Game, establish, make_guest, make_user
from tests.support.pages import shown

pytestmark = pytest.mark.django_db
SECTIONS = ("new-followers", "play", "invitees", "nights", "season", "events", "other-clubs", "top")


@pytest.fixture(autouse=True)
def in_english(settings):
    settings.LANGUAGE_CODE = "en"


def sections(page):
    return [name for name in SECTIONS if f'id="{name}"' in page.text]


@pytest.mark.sqlite
@pytest.mark.parametrize("make", [lambda: None, make_guest, make_user])
def test_a_newcomer_is_offered_three_things_to_do_and_no_empty_list(make):
    page = browser_of(make()).get("/community/")
    assert sections(page) == []
    assert all(f'href="{path}"' in page.text for path in ("/clubs/new/", "/events/new/", "/friends/"))


def test_a_regular_sees_their_table_friends_night_season_and_a_board_and_a_visitor_only_what_is_public():
    league = League("an", "bình", "chi")
    an, binh, chi = league.users
    game = league.table(an, binh)
    game.quick_hand()
    leave(game)
    founding.found(an, "Cơ quan", league.club.terms)
    club_tables.play(league.club, chi)
    at = timezone.now() + timedelta(hours=2)
    night = organising.create(an, club=league.club, **TERMS | {"name": "Tối nay"}, starts_at=at)
    entering.join(night.pk, binh)
    Contest(0, listed=True)
    friend_of(an, "Ba")
    online_status.record("web", {friend_of(an, "Tư").pk})
    pulse("web")
    establish(binh)
    client = browser_of(an)
    client.get("/friends/?list=followers")
    page = client.get("/community/")
    assert sections(page) == list(SECTIONS[1:])
    text = shown(page)
    assert re.search(r"Nhà mình .*chi .*1 online .*Tư Online Invite .*Ba .*Tối nay .*Coming: bình", text)
    assert text.count("Tối nay") == 1
    public = browser_of(None).get("/community/")
    assert sections(public) == ["events", "top"] and "Nhà mình" not in public.text


def test_somebody_who_only_asked_to_join_sees_nothing_of_the_club_but_its_name():
    league, asker = League("an", "bình"), make_user()
    league.table().quick_hand()
    Club.objects.update(needs_approval=True)
    membership.join(league.club.pk, asker)
    page = browser_of(asker).get("/community/")
    assert sections(page) == ["other-clubs"] and league.club.code not in page.text


def test_more_clubs_events_and_friends_cost_no_more_queries():
    league = League("an", "bình")
    league.table().quick_hand()
    an, client = league.leader, browser_of(league.leader)

    def queries_after_growing():
        founding.found(an, "Thêm", league.club.terms)
        entering.join(organising.create(an, club=league.club, **TERMS).pk, league.users[1])
        Contest(1, listed=True)
        establish(friend_of(an))
        client.get("/community/")
        with CaptureQueriesContext(connection) as made:
            client.get("/community/")
        return len(made)

    assert queries_after_growing() == queries_after_growing()


def test_the_leaderboard_offers_only_boards_with_somebody_on_them_and_an_empty_one_still_answers():
    def look(query=""):
        page = browser_of(None).get(f"/leaderboard/{query}")
        return re.findall(r'href="\?period=(\w+)"', page.text), "<table" in page.text

    assert look() == ([], False)
    establish(make_user())
    assert (look(), look("?period=week")) == (([], True), (["rating"], False))
    game = Game(2)
    game.quick_hand()
    establish(*game.users)
    assert look("?period=daily") == (["rating", "week", "all"], False)


@pytest.mark.sqlite
def test_empty_lists_of_friends_and_events_are_left_out_and_their_addresses_answer():
    contest = Contest(0)
    client, event = browser_of(contest.organiser), f"/events/{contest.event.code}/"
    assert 'href="?list=' not in client.get("/friends/?list=blocked").text
    assert "Open to all" not in client.get("/events/").text
    page = client.get(event).text
    assert 'id="standings" hidden' in page and "standings.csv" not in page
    assert client.get(f"{event}standings.csv").status_code == 200
    Contest(0, listed=True, name="Giải mới")
    assert "Giải mới" in client.get("/events/parts/lists/").text
