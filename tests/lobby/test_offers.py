"""The one thing that the lobby suggests."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games import registry
from games.features.daily import days
from games.features.events import entering, scheduling
from games.features.practice import lesson_progress
from games.pages.offers import Rank
from tests.daily.test_pages import finished
from tests.support import send
from tests.support.circle import Browser, Circle
from tests.support.contest import TERMS, Contest
from tests.support.game import make_guest, make_program, make_user, open_table, set_chips
from tests.support.pages import shown
from tests.support.still_time import traveller  # noqa: F401

pytestmark = [pytest.mark.django_db, pytest.mark.sqlite, pytest.mark.usefixtures("no_worker", "traveller")]


def offer_to(user):
    return Browser(user).get("/").context["offer"]


def learned(user):
    lesson_progress.store(user.pk, {lesson_progress.FIRST: 0})
    return user


def in_minutes(minutes):
    return timezone.now() + timedelta(minutes=minutes)


def test_each_rank_has_one_feature():
    assert sorted(rank for feature in registry.features() for rank in feature.offers) == list(Rank)


def test_each_offer_gives_way_to_a_more_pressing_one():
    circle = Circle(1)
    mate, user = circle.users
    days.current()
    finished(3, learned(user))
    assert offer_to(user)[:3] == ("rung", "The ladder", "Rung 1 of 8 · The front yard")
    scheduling.create(**TERMS | {"name": "Site's"}, listed=True, starts_at=in_minutes(30))
    assert offer_to(user).title == "Site's"
    circle.game(1)
    assert offer_to(user)[1:4] == ("Nhà mình", f"{mate.name} is waiting for company", f"{circle.url}play/")
    Contest(0, starts_at=in_minutes(45)).enter(user)
    assert offer_to(user)[:3] == ("event", "Tết", "Starts in 45 minutes")
    table = open_table(user, stake=0, size=4)
    assert offer_to(user).url == f"/tables/{table.code}/"
    assert shown(Browser(user).get("/")).count("Back to the table") == 1
    set_chips(user, 0)
    page = shown(Browser(user).get("/"))
    assert "Claim 5,000 chips" in page and "You are seated at table" in page and "You need more chips" in page


def test_a_newcomer_gets_the_lesson_and_then_todays_deal_and_a_program_its_tokens():
    guest, program = make_guest(), make_program()
    assert [offer_to(guest).kind, offer_to(learned(guest)).kind] == ["lesson", "daily"]
    assert offer_to(program).url == "/accounts/tokens/"
    assert '<button class="tile lacquer" disabled>' in Browser(program).get("/").text


def test_an_event_is_offered_only_near_its_time_and_to_those_who_are_in_it():
    user, stranger = learned(make_user()), learned(make_user())
    Contest(0, starts_at=in_minutes(61)).enter(user)
    assert offer_to(user).kind == "daily"
    contest = Contest(3, listed=True)
    contest.enter(user)
    assert [offer_to(user).line, offer_to(stranger).kind] == ["Open for entry", "daily"]
    entering.withdraw(contest.id, user)
    assert offer_to(user).kind == "daily"


def test_a_clubs_table_is_offered_to_its_members_while_somebody_is_at_it():
    circle = Circle(users=[learned(make_user(name)) for name in ("an", "bình", "cúc")], size=2, name="<b>")
    game, cúc = circle.game(), circle.users[2]
    assert offer_to(cúc)[2:4] == ("The table is full", circle.url)
    assert offer_to(learned(make_user())).kind == "daily"
    send.leave(game.code, game.users[0].pk)
    assert "<b> bình is waiting for company Join the table" in shown(
        Browser(cúc).get("/lobby-parts/", {"user": cúc.pk})
    )
    send.leave(game.code, game.users[1].pk)
    assert offer_to(cúc).kind == "daily"
