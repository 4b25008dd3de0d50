"""A club's leaders, who follows them, and staff's part."""

from datetime import timedelta

import pytest
from django.utils import timezone
from django.utils.html import escape

from accounts.models import User
from accounts.tokens import api_tokens
from games.api.shapes import named
from games.features.clubs import membership, tasks
from games.features.clubs.models import Club
from games.features.clubs.seasons import season_queries
from games.features.events.models import Event
from games.features.my_data import account_closing
from tests.backoffice.conftest import Clerk
from tests.support.circle import Browser, Circle, committed
from tests.support.game import make_guest, make_user, refusal
from tests.support.pages import shown

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("no_worker")]

WAYS_OUT = {
    "leaves": lambda circle, user: circle.leave(user),
    "closes the account": lambda circle, user: committed(account_closing.close_account, user),
    "is banned": lambda circle, user: committed(Clerk("moderator").do, "ban", user.pk),
}


@pytest.mark.parametrize("way_out", WAYS_OUT)
def test_when_the_last_leader_goes_the_oldest_member_with_a_password_leads_and_then_a_guest(way_out):
    founder, guest, older, newer = users = [make_user(), make_guest(), make_user(), make_user()]
    circle = Circle(users=users)
    for going, heir in ((founder, older), (older, newer), (newer, guest)):
        WAYS_OUT[way_out](circle, going)
        assert circle.leaders == [heir]
    assert Browser(guest).get(f"{circle.url}settings/").status_code == 200
    WAYS_OUT[way_out](circle, guest)
    assert circle.club.is_closed == (way_out != "is banned")


def test_the_task_finds_a_leader_if_the_process_died_after_the_commit():
    circle = Circle(1)
    account_closing.close_account(circle.users[0])
    assert circle.leaders == []
    tasks.tidy_clubs()
    assert circle.leaders == [circle.users[1]] and not membership.untidy_clubs().exists()


def test_a_member_who_comes_back_from_a_ban_to_an_empty_club_leads_it():
    circle, clerk = Circle(1), Clerk("moderator")
    founder, banned = circle.users
    committed(clerk.do, "ban", banned.pk)
    circle.leave(founder)
    assert not circle.club.is_closed and not membership.untidy_clubs().exists()
    committed(clerk.do, "unban", banned.pk)
    tasks.tidy_clubs()
    assert circle.leaders == [banned]


def test_leaders_appoint_each_other_but_cannot_put_out_the_founder_or_the_last():
    circle = Circle(2)
    founder, second, third = circle.users
    assert "needs a leader" in shown(circle.press("make-member", founder))
    assert "cannot remove yourself" in shown(circle.press("remove", founder))
    circle.press("make-leader", second)
    for button in ("remove", "make-member"):
        assert "The founder leads" in shown(circle.press(button, founder, by=second))
    circle.press("make-leader", third, by=second)
    circle.press("make-member", founder)
    assert circle.leaders == [second, third]
    assert Browser(founder).get(f"{circle.url}settings/").status_code == 403


def test_a_leader_reaches_only_the_members_of_their_own_club():
    circle, other = Circle(0), Circle(1)
    path = f"{circle.url}members/{other.member(other.users[1]).pk}/remove/"
    assert "no longer on this list" in shown(Browser(circle.users[0]).post(path, follow=True))
    Browser(circle.users[0]).post(f"/clubs/memberships/{other.member(other.users[1]).pk}/leave/")
    assert other.club.members.current().count() == 2


def test_a_pinned_message_is_text_and_a_muted_leader_can_only_take_it_down():
    circle = Circle(1)
    circle.change(pinned="Tối nay\n<i>8 giờ</i>")
    assert "Tối nay\n&lt;i&gt;8 giờ" in Browser(circle.users[1]).get(circle.url).text
    User.objects.filter(pk=circle.users[0].pk).update(is_muted=True)
    assert "cannot write" in shown(circle.post(circle.users[0], "settings/", name="Nhà mình", pinned="x"))
    circle.change(pinned="")
    assert circle.club.pinned == ""


def test_a_closed_club_is_read_by_its_members_and_takes_nobody():
    circle, waiting = Circle(1, needs_approval=True), make_user()
    circle.post(waiting, "join/")
    circle.post(circle.users[1], "close/")
    assert not circle.club.is_closed
    circle.post(circle.users[0], "close/")
    member = Browser(circle.users[1])
    assert "Its results stay" in shown(member.get(circle.url)) and "Nhà mình" not in member.get("/").text
    assert "has closed" in shown(member.post(f"{circle.url}play/", follow=True))
    assert refusal(membership.join, circle.id, waiting) == "club_closed"
    assert "Nhà mình" not in Browser(waiting).get("/clubs/").text


def test_a_guest_who_has_only_joined_keeps_the_name_for_as_long_as_a_sign_in(settings):
    circle = Circle(users=[make_user(), guest := make_guest()])
    for days, status in ((settings.SIGN_IN_DAYS - 1, "active"), (settings.SIGN_IN_DAYS + 1, "left")):
        User.objects.filter(pk=guest.pk).update(seen_at=timezone.now() - timedelta(days=days))
        committed(account_closing.close_unseen_guests)
        assert circle.member(guest).status == status
    assert "1 member" in shown(Browser(circle.users[0]).get(circle.url))


def test_staff_find_rename_and_close_a_club():
    circle, clerk = Circle(users=[make_user(), make_user("Dì Tư")]), Clerk("moderator")
    Circle(0, name="Công ty")
    circle.change(pinned="bậy")
    game = circle.game()
    for text in ("nha minh", circle.club.code.lower(), "di tu"):
        assert clerk.listed("games_club", q=text) == [circle.club]
    assert clerk.do("rename_club", circle.id, name="Hội 1", unpin="on").url.endswith(f"/club/{circle.id}/")
    assert (circle.club.name, circle.club.pinned) == ("Hội 1", "")
    table_page = clerk.see("games_table_change", game.table.pk).text
    assert "Hội 1" in table_page and f"/tables/{game.code}/" not in table_page
    committed(clerk.do, "close_club", circle.id)
    assert circle.club.is_closed and game.table.phase == "closed"
    assert clerk.send("close_club", circle.id).status_code == 200
    page = clerk.see("games_club_change", circle.id).text
    assert "Nhà mình → Hội 1" in page and circle.club.code not in page
    assert len(clerk.listed("backoffice_staffaction", club=circle.id)) == 2


def test_the_api_and_the_download_list_a_players_clubs(django_assert_num_queries):
    circle, other = Circle(users=[make_user("an"), make_user("bình")]), Circle(0)
    circle.game().quick_hand(winner=1)
    headers = {"Authorization": f"Bearer {api_tokens.make(circle.users[1], 'mine')}"}
    [listed] = Browser().get("/api/v1/clubs", headers=headers).json()["items"]
    assert (listed["code"], listed["role"], listed["members"]) == (circle.club.code, "member", 2)
    found = Browser().get(f"/api/v1/clubs/{circle.club.code}/standings", headers=headers).json()
    assert [(row["name"], row["place"], row["wins"]) for row in found["items"]] == [
        ("bình", 1, 1),
        ("an", 2, 0),
    ]
    assert found["season"]["number"] == 1
    rows = season_queries.standings(season_queries.latest(circle.id))
    with django_assert_num_queries(0):  # A page of 100 would otherwise read each player again.
        assert [named(total.user)["name"] for _place, total in rows] == ["bình", "an"]
    assert Browser().get(f"/api/v1/clubs/{other.club.code}/standings", headers=headers).status_code == 404
    assert "Nhà mình,Member" in Browser(circle.users[1]).get("/my-data/clubs.csv").getvalue().decode()


def settings_form(page, **typed):
    """What a browser would send from the page."""
    form = page.context["form"]
    assert f'name="seen" value="{escape(form["seen"].value())}"' in page.text
    return {field.name: field.value() for field in form if field.value()} | typed


@pytest.mark.sqlite
def test_a_form_from_older_settings_undoes_nothing_and_keeps_what_was_typed():
    circle = Circle(1)
    leader, url = Browser(circle.users[0]), f"{circle.url}settings/"
    old = settings_form(leader.get(url), pinned="Tối nay & mai", seats="3")
    circle.change(name="Nhà ngoại", scoring="places")
    circle.game().quick_hand()

    refused = leader.post(url, old)
    assert "nothing was saved" in shown(refused) and circle.club.pinned == ""
    again = settings_form(refused)
    assert [leader.post(url, again).status_code for _tap in range(2)] == [302, 302]
    club = circle.club
    assert (club.name, club.scoring.name, club.pinned, club.size) == ("Nhà ngoại", "places", old["pinned"], 3)
    assert club.seasons.get().ended_at is None


@pytest.mark.sqlite
def test_a_request_changes_only_the_settings_that_it_names_and_the_page_can_still_untick_one():
    circle = Circle(0)
    leader, url = Browser(circle.users[0]), f"{circle.url}settings/"
    circle.change(needs_approval="on", programs="on", stake=50, seats=3, scoring="places", turn_seconds=15)
    before = circle.club.all_settings()
    assert leader.post(url, {"pinned": "8 giờ"}).status_code == 302
    assert circle.club.all_settings() == before | {"pinned": "8 giờ"}
    circle.change(preset="dem_la")
    assert (circle.club.house_rules, circle.club.stake, circle.club.needs_approval) == ({}, 50, True)
    unticked = settings_form(leader.get(url))
    del unticked["needs_approval"]
    leader.post(url, unticked)
    assert not circle.club.needs_approval


@pytest.mark.sqlite
def test_a_muted_leader_names_no_new_club_night_or_event():
    circle = Circle(0)
    leader = Browser(circle.users[0])
    User.objects.update(is_muted=True)
    event = {"rounds": 1, "hands": 1}
    night = event | {"club": circle.club.code}
    for path, fields in (("/clubs/new/", {}), ("/events/new/", night), ("/events/new/", event)):
        assert "cannot name a club or an event" in shown(leader.post(path, {"name": "bậy", **fields}))
    assert Club.objects.count() == 1 and not Event.objects.exists()


@pytest.mark.sqlite
def test_a_profile_shows_a_seasons_podium_only_to_the_clubs_members():
    circle = Circle(users=[make_user("an"), make_user("binh"), make_user("chi"), gone := make_user()])
    circle.game().quick_hand(winner=1)
    circle.leave(gone)
    member = Browser(circle.users[2])
    assert "Nhà mình" not in member.get("/players/binh/").text
    circle.post(circle.users[0], "seasons/1/end/")
    assert "Season 1 · Nhà mình No. 1 of 2" in shown(member.get("/players/binh/"))
    for outsider in (Browser(), Browser(gone), Browser(Circle(0, name="Công ty").users[0])):
        page = outsider.get("/players/binh/").text
        assert "Nhà mình" not in page and circle.club.code not in page


@pytest.mark.sqlite
def test_removing_a_member_asks_first():
    circle = Circle(users=[make_user("an"), make_user("bình")])
    page = Browser(circle.users[0]).get(f"{circle.url}members/").text
    assert '/remove/" data-confirm="Remove bình from the club?' in page
