"""A club's events: for its members, on its terms, once or every week."""

import re
from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from accounts import players
from accounts.models import User
from accounts.tokens import api_tokens
from games import audit
from games.features.clubs import club_tables, founding, leading, locking, membership
from games.features.clubs.models import Club, Member
from games.features.events import entering, organising, round_tables
from games.features.events.models import Event
from games.features.friends import invitation_targets
from games.models import Hand, Table
from games.store import opening, seats
from tests.events.test_pages import browser_of
from tests.support.contest import TERMS, Contest
from tests.support.game import make_guest, make_program, make_user, refusal
from tests.support.pages import shown
from tests.support.still_time import traveller  # noqa: F401

# ruff: noqa: F811
FORM = {"name": "Tối thứ Bảy", "rounds": 1, "hands": 1, "starts_at": "2027-01-09T20:00"}
WEEK = timedelta(weeks=1)
RULES = {"instant_wins": "off"}


@pytest.fixture(autouse=True)
def in_english(settings):
    settings.LANGUAGE_CODE = "en"


class Night(Contest):
    def __init__(self, count=0, **terms):
        self.organiser, self.users = make_user(), []
        self.club = founding.found(self.organiser, "Nhà mình", opening.checked_terms(0, 4))
        self.change_club(house_rules=RULES)
        self.id = organising.create(
            self.organiser, club=self.club, **TERMS | {"name": "Đêm Ba Mươi"} | terms
        ).pk
        self.url = f"/events/{self.event.code}/"
        for _ in range(count):
            self.enter(self.member())

    def member(self, user=None, **fields):
        return Member.objects.create(club=self.club, user=user or make_user(), **fields).user

    def change_club(self, **changes):
        with locking.editing(self.club.pk):
            Club.objects.filter(pk=self.club.pk).update(**changes)
            club_tables.follow_after_commit(self.club)
        self.club.refresh_from_db()

    def dismiss(self, user):
        with locking.editing(self.club.pk):
            membership.end(self.club, self.club.members.get(user=user), "removed")


def weekly(count=0):
    return Night(count, starts_at=timezone.now() + timedelta(hours=1), weekly=True)


def to_come():
    return list(Event.objects.unfinished().order_by("pk").values_list("starts_at", "weekly"))


def test_a_leader_schedules_a_night_once_on_the_clubs_terms():
    night = Night()
    night.change_club(house_rules={"scoring": "places"}, stake=100, turn_seconds=0)
    leader, form = (
        browser_of(night.organiser),
        FORM | {"club": night.club.code, "weekly": "on", "form_key": "k"},
    )
    assert 'value="2027-01-04T20:00"' in leader.get("/events/new/", {"club": night.club.code}).text
    (url,) = {leader.post("/events/new/", form).url for _ in range(2)}
    event = Event.objects.get(name=FORM["name"])
    assert url == f"/events/{event.code}/" and (event.club, event.weekly, event.listed) == (
        night.club,
        True,
        False,
    )
    assert (event.house_rules, event.turn_seconds) == ({"scoring": "places"}, 30)
    assert leader.post("/events/new/", form | {"scoring": "places", "form_key": ""}).status_code == 302


@pytest.mark.sqlite
def test_a_night_that_cannot_be_is_refused_with_the_reason():
    night = Night()
    leader, form = browser_of(night.organiser), FORM | {"club": night.club.code}
    for change, status, reason in (
        ({"scoring": "places"}, 200, "on its club's terms"),
        ({"preset": "thirteen"}, 200, "on its club's terms"),
        ({"programs": "on"}, 200, "on its club's terms"),
        ({"listed": "on"}, 200, "cannot be listed"),
        ({"weekly": "on", "starts_at": ""}, 200, "needs a starting time"),
        ({"club": "nothing\0"}, 404, "no club with that code"),
    ):
        answer = leader.post("/events/new/", form | change)
        assert answer.status_code == status and reason in shown(answer)
    # A reload or a change of language keeps the address, but not what was posted.
    refused = leader.post("/events/new/", form | {"name": ""})
    assert f'action="/events/new/?club={night.club.code}"' in refused.text
    for user in (night.member(), make_user()):
        assert browser_of(user).post("/events/new/", form).status_code == 403
    assert Event.objects.count() == 1
    for _ in range(organising.MOST_UNFINISHED - 1):
        leader.post("/events/new/", form)
    assert "10 events that are not over" in shown(leader.post("/events/new/", form))


@pytest.mark.sqlite
def test_a_member_says_on_the_clubs_page_that_they_are_coming_and_takes_it_back():
    night = weekly()
    page, code = f"/clubs/{night.club.code}/", night.event.code
    bà = browser_of(night.member(make_guest("Bà Ngoại")))
    assert f'id="coming-{code}"' in bà.get(page).text and "Schedule a night" not in bà.get(page).text
    assert night.url in bà.get("/community/").text and night.url in bà.get("/events/").text
    assert [bà.post(f"{night.url}join/", {"next": page}).url for _ in range(2)] == [page] * 2
    assert "Coming: Bà Ngoại" in shown(browser_of(night.organiser).get(page))
    assert f'id="not-coming-{code}"' in bà.get(page).text
    bà.post(f"{night.url}withdraw/")
    assert "Coming:" not in shown(bà.get(page))


def test_a_night_in_play_stands_above_the_clubs_table():
    night = weekly(3)

    def parts():
        page = browser_of(night.organiser).get(f"/clubs/{night.club.code}/").text
        return re.findall('id="(nights|play)"', page)

    assert parts() == ["play", "nights"]
    browser_of(night.organiser).post(f"{night.url}start/")
    assert parts() == ["nights", "play"]


def test_nobody_but_a_member_learns_anything_of_a_night():
    night = weekly(3)
    removed, waiting, code = night.users[0], night.member(status="waiting"), night.event.code
    night.dismiss(removed)
    files = ("", "tv/", "live/", "qr.svg", "calendar.ics", "standings.csv", "standings.xlsx")
    paths = [
        f"/events/{code}.json",
        f"/events/?club={night.club.code}",
        *(night.url + name for name in files),
    ]
    assert {browser_of(night.users[1]).get(path).status_code for path in paths} == {200}
    accounts = User.objects.count()
    for browser in (Client(), browser_of(removed), browser_of(waiting)):
        answers = [browser.get(path) for path in paths]
        answers += [
            browser.post(f"{night.url}{name}/", {"username": "Lạ"}) for name in ("join", "end", "again")
        ]
        assert {answer.status_code for answer in answers} == {403}
        seen = "".join(
            page.text
            for page in (*answers, browser.get("/"), browser.get("/community/"), browser.get("/events/"))
        )
        assert not [word for word in ("Ba Mươi", night.users[1].name) if word in seen]
        assert night.club.code not in answers[2].text and "Nhà mình" not in answers[2].text
    assert User.objects.count() == accounts and refusal(entering.join, night.id, removed) == "not_member"
    assert invitation_targets.own_event(night.users[1].pk) is None

    for user, status, listed in ((removed, 403, 0), (night.users[1], 200, 1)):
        program = Client(headers={"Authorization": f"Bearer {api_tokens.make(user, 'test')}"})
        root = f"/api/v1/events/{code}"
        answers = [program.get(root), program.get(f"{root}/standings"), program.post(f"{root}/join")]
        assert {answer.status_code for answer in answers} == {status}
        assert len(program.get("/api/v1/events?mine=true").json()["items"]) == listed


def test_any_leader_runs_it_after_the_one_who_scheduled_it_has_gone():
    night = weekly(3)
    founder, night.organiser = night.organiser, night.member(make_guest(), role="leader")
    night.dismiss(founder)
    assert [refusal(organising.start, night.id, user) for user in (founder, night.users[0])] == [
        "not_leader"
    ] * 2
    players.close_account(founder)
    at = night.event.starts_at
    night.start().start()
    assert to_come()[1:] == [(at + WEEK, True)]
    assert set(Table.objects.values_list("club", "stake")) == {(night.club.pk, 0)}
    night.play_round(), night.play_round()
    assert night.event.phase == "over" and audit.run() == []

    hand = Hand.objects.first()
    for path in (reverse("hand", args=[hand.pk]), reverse("sheet", args=[hand.sheet_id])):
        assert browser_of(night.organiser).get(path).status_code == 200
        assert browser_of(make_user()).get(path).status_code in (403, 404)

    winner, page = night.event.entrants.filter(place=1).first().user, browser_of(night.users[0])
    for path in (f"/clubs/{night.club.code}/", f"/events/?club={night.club.code}"):
        assert f"Won by {winner.name}" in shown(page.get(path))
    assert Event.objects.get(weekly=True).code in page.get(night.url).text
    profile = f"/players/{winner.username}/"
    assert "Ba Mươi" in page.get(profile).text and "Podiums" not in browser_of(make_user()).get(profile).text

    again = organising.run_again(night.id, night.organiser)
    assert (again.club, again.weekly, again.starts_at) == (night.club, False, None)
    assert organising.run_again(night.id, night.member(role="leader")) == again


def test_a_member_who_is_removed_loses_their_entry_or_their_seat():
    night = Night(5)
    night.dismiss(night.users[0])
    assert night.event.entrants.count() == 4
    (game,) = night.start().games()
    for browser in (Client(), browser_of(night.users[0])):
        page = browser.get(f"/tables/{game.code}/", follow=True).text
        assert night.users[1].name not in page and "Ba Mươi" not in page
    night.dismiss(night.users[1])
    night.drive()
    assert seats.table_of(night.users[1].pk) is None
    night.play_round(), night.play_round()
    placed = night.event.entrants.exclude(place=None).order_by("pk")
    assert [entrant.user for entrant in placed] == night.users[2:] and audit.run() == []


def test_it_finds_by_itself_what_changed_while_nobody_told_it(traveller):
    night = weekly(4)
    night.club.members.filter(user=night.users[0]).update(status="left")
    Club.objects.update(house_rules={"scoring": "places"})
    traveller.shift(3600)
    night.drive()
    (game,) = night.games()
    assert set(game.users) == set(night.users[1:])
    assert [event.house_rules for event in Event.objects.all()] == [{"scoring": "places"}] * 2


def test_a_change_of_scoring_ends_the_night_in_play_and_passes_to_the_next():
    night = weekly(3).start()
    night.change_club(house_rules={})
    assert not night.event.ending and night.event.house_rules == RULES
    night.change_club(house_rules={"scoring": "places"})
    night.drive(), night.drive()
    assert (night.event.phase, night.event.house_rules) == ("over", RULES)
    assert Event.objects.get(weekly=True).house_rules == {"scoring": "places"}
    assert refusal(organising.add_round, night.id, night.organiser) == "event_closed"


@pytest.mark.sqlite
def test_closing_the_club_ends_its_series():
    night = weekly(3)
    leading.close(night.club.pk, night.organiser)
    assert to_come() == [] and refusal(organising.run_again, night.id, night.organiser) == "club_closed"
    assert refusal(organising.create, night.organiser, club=night.club, **TERMS) == "club_closed"


@pytest.mark.sqlite
def test_the_series_outlasts_a_night_that_nobody_comes_to_and_a_long_outage(traveller):
    night = weekly()
    at = night.event.starts_at
    traveller.move_to(at + timedelta(minutes=119))
    night.drive(), night.drive()
    assert to_come() == [(at, False), (at + WEEK, True)]
    traveller.shift(120)
    night.drive()
    assert to_come() == [(at + WEEK, True)]
    traveller.shift(3 * WEEK)
    round_tables.drive(Event.objects.get(weekly=True).pk)
    assert to_come() == [(at + 4 * WEEK, True)]


@pytest.mark.sqlite
def test_a_leader_skips_one_week_or_stops_the_series_even_from_an_old_page():
    night = weekly()
    at, leader = night.event.starts_at, browser_of(night.organiser)
    leader.post(f"{night.url}end/"), leader.post(f"{night.url}end/")
    assert to_come() == [(at + WEEK, True)]
    browser_of(night.member()).post(f"{night.url}stop-weekly/")
    assert to_come() == [(at + WEEK, True)]
    leader.post(f"{night.url}stop-weekly/")
    assert to_come() == [(at + WEEK, False)]
    organising.end(Event.objects.unfinished().get().pk, night.organiser)
    assert to_come() == []


@pytest.mark.sqlite
def test_a_night_that_has_not_begun_follows_whether_the_club_allows_programs():
    night = weekly(1)
    night.change_club(programs=True)
    night.drive()
    night.enter(night.member(make_program()))
    night.change_club(programs=False)
    night.drive()
    assert not night.event.programs and night.event.entrants.get().user == night.users[0]


@pytest.mark.sqlite
@pytest.mark.parametrize(("coming", "goes_on"), [(0, False), (3, True)])
def test_a_series_stops_after_eight_nights_in_a_row_that_were_not_played(traveller, coming, goes_on):
    night = weekly()
    for week in range(1, 9):
        night.id = Event.objects.get(weekly=True).pk
        traveller.move_to(night.event.starts_at + timedelta(minutes=1))
        night.drive()
        for _ in range(coming if week == 8 else 0):
            night.enter(night.member())
        night.drive()
        traveller.shift(timedelta(hours=2))
        night.drive()
    assert Event.objects.filter(weekly=True).exists() == goes_on and Event.objects.count() == 8 + goes_on
