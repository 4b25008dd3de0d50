"""Who counts as an entrant or an organiser, and how many events one account can have."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone

from accounts import players
from games.features.events import audit, entering, event_queries, organising, rounds, scheduling
from games.features.events.models import Event
from games.features.my_data import account_closing
from tests.events.test_pages import FORM, browser_of
from tests.support.contest import TERMS, Contest
from tests.support.game import make_user, refusal
from tests.support.pages import shown, signed_in
from tests.support.still_time import traveller  # noqa: F401


def test_a_closed_account_gives_its_entry_back(monkeypatch):
    monkeypatch.setattr(rounds, "MOST", 3)
    contest = Contest(3, listed=True)
    account_closing.close_account(contest.users.pop())
    assert (len(event_queries.rows(contest.event)), event_queries.listed().get().people) == (2, 2)
    contest.enter()
    assert contest.start().event.phase == "playing"


def test_a_no_show_who_closes_their_account_leaves_the_standings():
    contest = Contest(3, rounds=1).start()
    (game,) = contest.games()
    account_closing.close_account(game.users[2])
    contest.sweep_hand(game, 0, 1)
    contest.drive()
    assert [row.entrant.user for row in event_queries.rows(contest.event)] == game.users[:2]
    assert contest.event.phase == "over" and list(audit.problems()) == []


def test_a_closed_organisers_event_ends_unless_it_can_go_on_by_itself():
    waiting, scheduled = Contest(3, listed=True), Contest(3, starts_at=timezone.now() + timedelta(hours=1))
    running, paused = Contest(3).start(), Contest(3).start().order(organising.pause, True)
    paused.play_round()
    for contest in (waiting, scheduled, running, paused):
        account_closing.close_account(contest.organiser)
    assert [one.event.phase for one in (waiting, scheduled, running, paused)] == [
        *("over", "open", "playing", "over")
    ]
    assert not event_queries.listed()


def test_an_event_that_only_a_banned_organiser_could_start_is_not_listed():
    contest, staffs = (
        Contest(0, listed=True),
        scheduling.create(**TERMS, listed=True, starts_at=timezone.now()),
    )
    players.set_banned(contest.organiser, True)
    assert list(event_queries.listed()) == [staffs]


def test_adding_a_round_does_not_reopen_an_event_past_the_limit():
    contest = Contest(3, rounds=1).start()
    contest.play_round()
    for _ in range(organising.MOST_UNFINISHED):
        organising.create(contest.organiser, **TERMS)
    assert refusal(contest.order, organising.add_round) == "rate_limited" and contest.event.phase == "over"


def test_a_player_is_in_a_bounded_number_of_events(monkeypatch):
    monkeypatch.setattr(entering, "MOST_ENTRIES", 2)
    user, contests = make_user(), [Contest(0) for _ in range(3)]
    for contest in (*contests[:2], contests[1]):
        contest.enter(user)
    assert refusal(contests[2].enter, user) == "too_many"


def test_a_form_that_is_sent_twice_makes_one_event(client):
    signed_in(client)
    key = re.search(r'name="form_key" value="(\w+)"', client.get("/events/new/").text)[1]
    assert key in client.post("/events/new/", {"form_key": key}).text
    sent = [FORM, FORM, FORM | {"name": "Rằm"}]
    first, again, edited = (client.post("/events/new/", form | {"form_key": key}).url for form in sent)
    assert first == again != edited and Event.objects.count() == 2


def test_a_starting_time_may_have_any_offset(client):
    signed_in(client)
    client.post("/events/new/", FORM | {"starts_at": "2027-01-31T19:30:00+23:59"})
    assert Event.objects.get().starts_at.isoformat() == "2027-01-30T19:31:00+00:00"


def test_a_name_cannot_be_invisible(client):
    signed_in(client)
    assert "required" in shown(client.post("/events/new/", FORM | {"name": "\u3164"}))


def test_the_last_round_promises_no_pause():
    contest = Contest(3, rounds=1).start()
    page = f"/events/{contest.event.code}/"
    assert 'id="pause"' not in browser_of(contest.organiser).get(page).text
    assert refusal(contest.order, organising.pause, True) == "last_round"
    contest.order(organising.add_round)
    assert 'id="pause"' in browser_of(contest.organiser).get(page).text


def test_the_podium_and_the_shared_text_have_everyone_who_shares_a_place(client):
    contest = Contest(4, rounds=1, house_rules={"scoring": "places"}).start()
    contest.play_round()
    event = contest.event
    for entrant, net in zip(event.entrants.order_by("pk"), (12, -4, -4, -4), strict=True):
        entrant.pairings.update(net=net, wins=int(net > 0))
    page = client.get(f"/events/{event.code}/").text
    assert re.findall(r'class="step">(\d)', page) == ["1", "2", "2", "2"]
    preview = re.search(r'og:description" content="([^"]*)', page)[1]
    assert all(user.name in preview for user in contest.users)


@pytest.mark.parametrize("path", ["", "tv/"])
def test_an_event_that_ends_before_any_hand_has_no_champion(path):
    contest = Contest(3).start().order(organising.end)
    contest.drive()
    client = browser_of(contest.users[0])
    page = client.get(f"/events/{contest.event.code}/{path}")
    assert 'class="step"' not in page.text and "không xếp hạng" in shown(page)
    assert not event_queries.finished_of(contest.users[0].pk) and list(audit.problems()) == []
