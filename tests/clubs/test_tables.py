"""A club's tables: who is seated where, and how they follow the club."""

import pytest

from accounts.guests import guest_accounts
from games.features.clubs import leading, tasks
from games.models import Table
from games.play.people import presence
from games.store import operator_actions, seats, writer
from tests.support import send
from tests.support.circle import Browser, Circle
from tests.support.game import Game, make_guest, make_program, make_user, refusal, set_chips
from tests.support.pages import PASSWORD, shown

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("no_worker")]


def test_members_meet_at_one_table_and_a_second_tap_changes_nothing():
    circle = Circle(2)
    [code] = {circle.play(user) for user in circle.users * 2}
    table = Table.objects.get()
    assert (table.code, table.club, table.private, table.seats.count()) == (code, circle.club, True, 3)
    assert f"{circle.url}?lang=en" in Browser(circle.users[1]).get(f"/tables/{code}/").text
    for user in circle.users:
        send.leave(code, user.pk)
    assert f'action="{circle.url}play/"' in Browser(circle.users[1]).get(f"/tables/{code}/").text
    assert circle.play(circle.users[1]) != code


def test_at_a_full_table_one_waits_in_line_and_others_open_a_second():
    circle = Circle(4, size=2)
    first, (waiter, third, fourth) = circle.game(), circle.users[2:]
    page = shown(Browser(waiter).get(circle.url))
    assert "Wait in line" in page and "Open another table" in page
    assert circle.play(waiter, table=first.code) == circle.play(waiter) == first.code
    assert [one["name"] for one in first.state()["line"]] == [waiter.name]
    second = circle.play(third)
    assert second != first.code and circle.play(waiter, table=second) == second
    assert first.state()["line"] == [] and circle.play(fourth) not in (first.code, second)


def test_a_newcomer_joins_whoever_waits_alone():
    circle = Circle(3)
    first, (alone, newcomer) = circle.game(), circle.users[2:]
    second = circle.play(alone, another=1)
    assert second != first.code and circle.play(alone, another=1) == second
    writer.change(second, presence.report, send.SERVER, [alone.pk])
    assert circle.play(newcomer) == second


def test_a_seat_elsewhere_is_given_up_only_when_asked_and_never_for_nothing():
    circle = Circle(1, stake=100)
    user = circle.users[1]
    elsewhere = Game(users=[user, make_user()], stake=0)
    assert "Leave it first" in shown(Browser(user).post(f"{circle.url}play/", follow=True))
    set_chips(user, 10)
    assert "You need 2,600" in shown(Browser(user).post(f"{circle.url}play/", {"leave": 1}, follow=True))
    assert seats.table_of(user.pk) == elsewhere.code and not circle.club.tables.exists()
    set_chips(user, 5000)
    assert circle.play(user, leave=1) == seats.table_of(user.pk) != elsewhere.code


def test_one_who_left_a_hand_is_led_back_to_it_and_one_whom_the_host_removed_is_not():
    circle = Circle(2)
    game = circle.game(3)
    send.remove(game.code, circle.users[0].pk, 2)
    game.deal(seats=[0, 1])
    send.leave(game.code, circle.users[1].pk)
    assert circle.play(circle.users[1]) == game.code != circle.play(circle.users[2])


def test_a_guest_at_a_club_for_chips_adds_a_password_and_is_then_seated():
    circle = Circle(users=[make_user(), guest := guest_accounts.create("Út")], stake=10)
    browser = Browser(guest)
    page = browser.post(browser.post(f"{circle.url}play/").url, {"password1": PASSWORD}, follow=True)
    assert page.context["tapped"] and page.request["PATH_INFO"] == f"{circle.url}play/"
    assert browser.post(f"{circle.url}play/").url == f"/tables/{seats.table_of(guest.pk)}/"


def test_a_program_sits_only_if_the_club_allows_it():
    circle = Circle(users=[make_user(), program := make_program()])
    assert "does not allow programs" in shown(Browser(program).post(f"{circle.url}play/", follow=True))
    circle.change(programs="on")
    assert circle.play(program)


def test_an_outsider_neither_sits_nor_waits():
    game, outsider = Circle(1, size=3).game(), make_user()
    assert refusal(send.sit, game.code, outsider.pk) == refusal(send.join_line, game.code, outsider.pk)
    assert refusal(send.sit, game.code, outsider.pk) == "not_member"
    for browser in (Browser(), Browser(outsider)):
        page = browser.get(f"/tables/{game.code}/")
        assert page.status_code == 403 and game.users[0].name not in page.text
        assert browser.post(f"/tables/{game.code}/join/", {"username": "Lạ"}).status_code == 403
    assert game.table.seats.count() == 2


def test_the_host_adds_bots_but_neither_host_nor_staff_change_the_terms():
    game = Circle(0).game(1)
    send.add_bot(game.code, game.users[0].pk)
    assert game.state()["table"]["club"] and game.state()["seats"][1]["bot"]
    assert refusal(send.set_terms, game.code, game.users[0].pk, seats=3) == "not_host"
    assert refusal(operator_actions.change_table, game.code, reason="x", size=3) == "not_host"


def test_a_removed_member_plays_their_hand_out_and_no_other():
    circle = Circle(2, stake=100, size=2)
    game, (removed, waiting) = circle.game(), circle.users[1:]
    circle.play(waiting, table=game.code)
    game.deal(lead=1)
    circle.post(circle.users[0], "replace-link/")
    for user in (removed, waiting):
        circle.press("remove", user)
    state = game.state(1)
    assert state["seats"][1]["leaving"] and not state["seats"][1]["left"] and state["line"] == []
    page = Browser(removed).get(f"/tables/{game.code}/")
    assert page.status_code == 200 and circle.club.code not in page.text
    assert refusal(send.stay, game.code, removed.pk) == "not_member"
    game.play_out()
    assert refusal(send.ready, game.code, removed.pk) == "not_member"
    game.settle()
    assert game.names == [game.users[0].name, None] and not game.table.hand.leavers
    assert Browser(removed).get(f"/tables/{game.code}/").status_code == 403


def test_new_terms_wait_for_the_hand_and_can_be_taken_back():
    circle = Circle(1)
    game = circle.game()
    game.deal()
    circle.change(stake=500)
    circle.change(chips="off")
    assert game.state()["table"]["next_terms"] is None
    circle.change(stake=10)
    assert (game.hand["stake"], game.state()["table"]["next_terms"]["stake"]) == (0, 10)
    game.play_out()
    game.settle()
    assert game.table.stake == 10 and not game.table.seats.filter(ready=True).exists()


@pytest.mark.parametrize("change", ["chips", "closing"])
def test_a_table_that_cannot_follow_closes_after_its_hand(change):
    circle = Circle(users=[make_user(), make_guest()])
    game = circle.game()
    game.deal()
    circle.change(stake=10) if change == "chips" else circle.post(circle.users[0], "close/")
    assert (game.table.phase, game.table.closing) == ("playing", True)
    game.play_out()
    game.settle()
    assert game.table.phase == "closed" and not game.table.hand.voided


def test_the_task_brings_a_table_into_line_if_the_process_died_after_the_commit():
    circle = Circle(2)
    game, leader, club = circle.game(3), circle.users[0], circle.club
    leading.remove(circle.id, leader, circle.member(circle.users[2]).pk)
    assert game.table.seats.count() == 3
    tasks.tidy_clubs()
    assert game.table.seats.count() == 2
    leading.change(circle.id, leader, name="x", pinned="", needs_approval=False, terms=club.terms.but(size=2))
    tasks.tidy_clubs()
    assert game.table.size == 2
    leading.close(circle.id, leader)
    tasks.tidy_clubs()
    assert game.table.phase == "closed"
