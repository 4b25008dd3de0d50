"""An event's form, pages and files, and staff's part."""

import csv
import io

import openpyxl
import pytest
from django.test import Client

from games.features.events import calls, event_queries, organising
from games.features.events.models import Entrant, Event
from games.features.events.views import pages
from games.protocol.frames import EventTable
from tests.backoffice.conftest import Clerk
from tests.support.contest import Contest
from tests.support.game import make_guest, make_user
from tests.support.pages import shown, signed_in
from tests.support.still_time import traveller  # noqa: F401

FORM = {"name": "Tết nhà Nội", "rounds": 3, "hands": 2}


def browser_of(user):
    client = Client()
    client.force_login(user)
    return client


def test_three_fields_make_an_event_and_its_organiser_does_not_play(client):
    signed_in(client)
    url, event = client.post("/events/new/", FORM).url, Event.objects.get()
    assert url == f"/events/{event.code}/"
    assert (event.minutes, event.turn_seconds, event.house_rules, event.listed) == (10, 30, {}, False)
    data = client.get(f"/events/{event.code}.json").json()
    assert (data["phase"], data["round"], data["you"]["table"], data["standings"]) == ("open", 0, None, [])
    assert client.get("/join/", {"code": event.code.lower()}).url == url
    assert client.get(f"{url}join/").url == url and not event.entrants.exists()
    assert client.get(f"{url}qr.svg")["Content-Type"] == "image/svg+xml"


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"name": " \u202e "}, "required"),
        ({"name": "x" * 61}, "at most 60"),
        ({"rounds": 0}, "greater than or equal to 1"),
        ({"hands": "nhiều"}, "whole number"),
        ({"scoring": "golf"}, "scoring cannot be “golf”"),
        ({"starts_at": "2020-01-01T10:00"}, "must be ahead"),
        ({"starts_at": "mai"}, "Write a time"),
        ({"stake": 100}, "no setting “stake”"),
    ],
)
def test_bad_input_is_refused_by_name(client, fields, message):
    signed_in(client)
    assert message in shown(client.post("/events/new/", FORM | fields)) and not Event.objects.exists()


def test_a_guest_enters_by_name_but_needs_a_password_to_organise(client):
    event = Contest(0).event
    assert client.post(f"/events/{event.code}/join/", {"username": ""}).status_code == 200
    client.post(f"/events/{event.code}/join/", {"username": "Bà Nội"})
    assert event.entrants.get().user.is_guest
    assert client.post("/events/new/", FORM).url == "/accounts/keep/?next=%2Fevents%2Fnew%2F"


def test_an_entrant_is_told_their_table_by_the_event_and_by_any_page():
    contest = Contest(4)
    code, client = contest.event.code, browser_of(contest.users[0])
    assert "events/call.js" in client.get("/rules/").text and calls.current() == {}
    assert "Chỉ người tổ chức" in shown(client.post(f"/events/{code}/start/", follow=True))
    browser_of(contest.organiser).post(f"/events/{code}/start/")
    contest.drive()
    table = contest.games()[0].code
    assert client.get(f"/events/{code}.json").json()["you"]["table"] == table
    assert calls.current()[contest.users[0].pk] == EventTable(code, "Tết", table, seated=True)
    assert f"/tables/{table}/" in Client().get(f"/events/{code}/").text


def test_the_page_is_sent_again_only_when_something_has_changed(client):
    contest = Contest(3, hands=2)
    path, stamps = f"/events/{contest.event.code}/live/", [""]
    for change in (contest.enter, contest.start, lambda: contest.play_hand(contest.games()[0])):
        change()
        stamps.append(client.get(path, {"stamp": stamps[-1]}).context["stamp"])
        assert client.get(path, {"stamp": stamps[-1]}).status_code == 204


def test_a_crowds_standings_are_shared_until_the_event_changes(monkeypatch, django_assert_num_queries):
    monkeypatch.setattr(event_queries, "CROWD", 2)
    monkeypatch.setattr(event_queries, "KEPT_SECONDS", 1e9)
    monkeypatch.setattr(event_queries, "_boards", {})
    contest = Contest(3)
    event = contest.event
    board = event_queries.board(event)
    with django_assert_num_queries(0):
        assert event_queries.board(event) is board
    contest.enter()
    assert len(event_queries.board(contest.event).rows) == 4


def test_a_long_list_is_cut_but_always_has_the_viewer(monkeypatch):
    monkeypatch.setattr(pages, "SHOWN_ROWS", 2)
    contest = Contest(5)
    client, path = browser_of(contest.users[4]), f"/events/{contest.event.code}/"
    assert [row.entrant.user for row in client.get(path).context["rows"]] == [
        *contest.users[:2],
        contest.users[4],
    ]
    assert len(client.get(path, {"all": ""}).context["rows"]) == 5


def test_the_end_has_a_podium_a_csv_replays_and_a_line_in_history(client):
    contest = Contest(2, rounds=1, name='<i>"Tết"')
    contest.enter(make_guest("-Út"))
    contest.start().play_round()
    path, own = f"/events/{contest.event.code}/", contest.row_of(contest.users[2])
    for page in (client.get(path), client.get(f"{path}tv/")):
        assert page.text.count('class="step"') == 3 and '<i>"' not in page.text
    sheet = client.get(f"/sheets/{own.rounds[0][1].sheet_id}.json").json()
    assert (
        sheet["id"] in client.get(path).text
        and client.get(f"/hands/{sheet['rows'][0]['hand']}/").status_code == 200
    )
    rows = list(csv.reader(io.StringIO(client.get(f"{path}standings.csv").getvalue().decode())))
    assert [str(own.line.place), "'-Út (khách)", str(own.line.net), "1"] in [row[:4] for row in rows]
    book = openpyxl.load_workbook(io.BytesIO(client.get(f"{path}standings.xlsx").getvalue()))
    assert (own.line.place, "-Út (khách)", own.line.net) in [row[:3] for row in book.active.values]
    client.force_login(contest.users[2])
    assert f'<i>"Tết" Hạng {own.line.place}/3' in shown(client.get("/history/"))
    assert (
        f"{contest.event.code},{own.line.place},3,{own.line.net}"
        in client.get("/my-data/events.csv").getvalue().decode()
    )


def test_one_who_is_away_is_asked_back_on_any_page_and_one_who_was_removed_is_told():
    contest = Contest(4).start()
    away, removed = (contest.row_of(user).entrant for user in contest.users[:2])
    Entrant.objects.filter(pk=away.pk).update(status="away")
    contest.order(organising.remove, removed.pk)
    assert "Tôi đã quay lại" in shown(browser_of(away.user).get("/rules/"))
    assert "mời bạn ra khỏi giải" in shown(browser_of(removed.user).get(f"/events/{contest.event.code}/"))


def test_only_listed_events_show_to_strangers():
    Contest(0, name="Của nhà"), Contest(0, name="Câu lạc bộ", listed=True)
    for path in ("/community/", "/events/"):
        page = shown(browser_of(make_user()).get(path))
        assert "Câu lạc bộ" in page and "Của nhà" not in page


@pytest.mark.parametrize("tail", ["/", ".json", "/live/", "/tv/", "/standings.csv"])
def test_a_wrong_code_is_not_found(client, tail):
    assert [client.get(f"/events/{code}{tail}").status_code for code in ("ZZZZZZZ", "%00")] == [404, 404]


def test_an_organiser_has_ten_unfinished_events_at_most(client):
    signed_in(client)
    statuses = [client.post("/events/new/", FORM).status_code for _ in range(organising.MOST_UNFINISHED + 1)]
    assert statuses == [302] * 10 + [200]


def test_staff_schedule_find_and_end_events():
    moderator, contest = Clerk("moderator"), Contest(3, name="Tết Đoan Ngọ").start()
    assert moderator.see("schedule_event").status_code == 200
    moderator.do("schedule_event", **FORM, starts_at="2027-01-09T20:00", weekly="on", scoring="places")
    weekly = Event.objects.get(weekly=True)
    assert (weekly.listed, weekly.organiser, weekly.starts_at.hour) == (True, None, 13)
    for typed in ("doan ngo", contest.event.code, contest.users[0].name):
        assert moderator.listed("games_event", q=typed) == [contest.event]
    assert contest.games()[0].code in moderator.see("games_event_change", contest.id).text
    moderator.do("end_event", contest.id)
    contest.drive(), contest.drive()
    assert (
        contest.event.phase == "over"
        and "Tết Đoan Ngọ" in moderator.see("backoffice_staffaction_changelist").text
    )
