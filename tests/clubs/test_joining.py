"""Founding a club, and getting into it."""

from urllib.parse import unquote

import pytest
from django.contrib.sessions.models import Session

from accounts.models import User
from accounts.own_site.models import SiteSettings
from games import rules
from games.features.clubs import founding, membership
from games.features.clubs.models import Club, Member
from tests.support.circle import Browser, Circle
from tests.support.game import make_guest, make_user, refusal
from tests.support.pages import shown

pytestmark = [pytest.mark.django_db, pytest.mark.sqlite, pytest.mark.usefixtures("no_worker")]


def test_a_name_founds_a_club_that_plays_for_the_score():
    an = Browser(make_user("an"))
    url, club = an.post("/clubs/new/", {"name": " Nhà <b>mình</b> "}).url, Club.objects.get()
    assert url == f"/clubs/{club.code}/" and (club.stake, club.size, club.house_rules) == (0, 4, {})
    data = an.get(f"/clubs/{club.code}.json").json()
    assert (data["name"], data["members"]) == ("Nhà <b>mình</b>", [{"name": "an", "role": "leader"}])
    assert data["season"]["standings"] == []
    for page in (url, f"{url}members/", f"{url}settings/", "/clubs/", "/community/"):
        assert "Nhà &lt;b&gt;mình" in an.get(page).text and "<b>mình" not in an.get(page).text
    assert an.get(f"{url}qr.svg")["Content-Type"] == "image/svg+xml"
    assert Browser().get("/join/", {"code": f"Vào đây nha: {club.code.lower()}"}).url == url


def test_it_takes_the_terms_of_the_tables_form_and_a_resent_form_founds_one():
    an, fields = Browser(make_user()), {"name": "Công ty", "stake": 50, "seats": 3, "scoring": "places"}
    assert len({an.post("/clubs/new/", fields | {"form_key": "k"}).url for _tap in range(2)}) == 1
    club = Club.objects.get()
    assert (club.stake, club.size, club.house_rules) == (50, 3, {"scoring": "places"})
    form = an.get(f"/clubs/{club.code}/settings/").context["form"]
    assert [form[name].value() for name in ("chips", "seats")] == ["on", "3"]
    kept = {field.name: field.value() for field in form if field.value()}
    assert an.post(f"/clubs/{club.code}/settings/", kept).status_code == 302
    assert Club.objects.get().terms == club.terms


def test_a_preset_and_no_clock_reach_the_clubs_table():
    an = Browser(make_user())
    url = an.post("/clubs/new/", {"name": "Nhà", "preset": "thirteen", "turn_seconds": 0}).url
    assert "No clock" in shown(an.get(url))
    an.post(f"{url}play/")
    table = Club.objects.get().tables.get()
    assert (table.turn_seconds, table.house_rules) == (0, rules.PRESETS["thirteen"].to_json())


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"name": " \u202e "}, "required"),
        ({"name": "x" * 61}, "at most 60"),
        ({"seats": 5}, "seats cannot be “5”"),
        ({"chips": "on"}, "required"),
        ({"stake": 10, "turn_seconds": 0}, "without chips"),
        ({"scorring": "places"}, "no setting “scorring”"),
    ],
)
def test_a_bad_form_says_why_and_founds_nothing(fields, message):
    assert message in shown(Browser(make_user()).post("/clubs/new/", {"name": "Nhà"} | fields))
    assert not Club.objects.exists()


def test_a_guest_adds_a_password_before_founding():
    assert Browser(make_guest()).post("/clubs/new/", {"name": "Nhà"}).url.startswith("/accounts/keep/")


def test_the_invitation_names_nobody_and_stores_nothing():
    circle = Circle(users=[make_user("Dì Tư")])
    circle.change(pinned="Tối nay 8 giờ")
    circle.play(circle.users[0])
    sessions, page = Session.objects.count(), Browser().get(circle.url)
    assert Session.objects.count() == sessions and "Nhà mình" in page.text
    for outsider in (Browser(), Browser(make_user())):
        assert "Dì Tư" not in outsider.get(circle.url).text and "8 giờ" not in outsider.get(circle.url).text
        for path in ("members/", "tables/", "settings/", "qr.svg"):
            assert outsider.get(circle.url + path).status_code == 403
        assert outsider.get(f"/clubs/{circle.club.code}.json").status_code == 403
        assert outsider.post(f"{circle.url}play/").url == circle.url


def test_a_visitor_joins_as_a_guest_and_a_taken_name_offers_to_carry_on():
    circle, zalo, safari = Circle(0), Browser(), Browser()
    for _tap in range(2):
        assert zalo.post(f"{circle.url}join/", {"username": "Bà Ngoại"}).url == circle.url
    assert User.objects.get(username="Bà Ngoại").is_guest and "2 members" in shown(zalo.get(circle.url))
    page = safari.post(f"{circle.url}join/", {"username": "Bà Ngoại"})
    assert f'href="/accounts/continue/?next={circle.url}"' in page.text
    assert circle.club.members.count() == 2


def test_a_site_by_invitation_passes_its_code_on_and_asks_for_it():
    SiteSettings.objects.update_or_create(pk=1, defaults={"joining": "by_code", "invitation_code": "hoa mai"})
    circle, visitor = Circle(0), Browser()
    assert f"{circle.url}?lang=en&amp;invite=hoamai" in Browser(circle.users[0]).get(circle.url).text
    assert "need the invitation code" in shown(visitor.post(f"{circle.url}join/", {"username": "Út"}))
    assert visitor.post(f"{circle.url}join/", {"username": "Út", "invite": "hoamai"}).url == circle.url
    assert circle.club.members.count() == 2


def test_where_there_are_no_guests_the_tap_is_kept_while_signing_up():
    SiteSettings.objects.update_or_create(pk=1, defaults={"joining": "no_guests"})
    circle, visitor = Circle(0), Browser()
    assert Browser(make_user()).get(f"{circle.url}join/").url == circle.url  # A link alone joins nobody.
    sign_up = visitor.post(f"{circle.url}join/").url
    page = visitor.post(sign_up, {"username": "Út", "password1": "heo-do-chat-heo-den"}, follow=True)
    assert page.context["tapped"] and page.request["PATH_INFO"] == f"{circle.url}join/"


def test_a_leader_approves_or_declines_and_nobody_else_does():
    circle, cuc, dao = Circle(1, needs_approval=True), make_user("cúc"), make_user("đào")
    for user in (cuc, dao):
        circle.post(user, "join/")
    assert "You have asked to join" in shown(Browser(cuc).get(circle.url))
    assert Browser(cuc).get(f"/clubs/{circle.club.code}.json").status_code == 403
    assert "2 people ask to join" in shown(Browser(circle.users[0]).get(circle.url))
    assert "cúc" not in Browser(circle.users[1]).get(f"{circle.url}members/").text
    assert "Only a leader" in shown(circle.press("approve", cuc, by=circle.users[1]))
    for _tap in range(2):
        circle.press("approve", cuc)
        circle.press("remove", dao)
    assert (circle.member(cuc).status, circle.member(dao).status) == ("active", "removed")


def test_a_removed_member_comes_back_only_when_a_leader_allows_it():
    circle = Circle(1)
    gone, before = circle.users[1], circle.member(circle.users[1]).pk
    circle.press("remove", gone)
    circle.leave(gone)
    assert refusal(membership.join, circle.id, gone) == "removed"
    circle.press("allow-back", gone)
    assert circle.member(gone).status == "left"
    assert membership.join(circle.id, gone).pk == before and circle.member(gone).status == "active"


def test_a_replaced_link_lets_in_members_and_tells_nobody_else_the_new_one():
    circle, waiting = Circle(1, needs_approval=True), make_user()
    old, leader = circle.url, Browser(circle.users[0])
    circle.post(waiting, "join/")
    for _tap in range(2):
        landed = leader.post(f"{old}replace-link/").url
    assert 'id="invite" open' in leader.get(landed).text
    assert 'id="invite" open' not in leader.get(circle.url).text
    assert circle.url != old and circle.club.old_links.count() == 1
    member = Browser(circle.users[1])
    assert member.get(old).url == circle.url and member.post(f"{old}play/").url.startswith("/tables/")
    assert f"/accounts/continue/?next={old}" in unquote(Browser().get(old).text)
    for outsider in (Browser(), Browser(waiting)):
        assert "may have been replaced" in shown(outsider.get(old))
        assert outsider.post(f"{old}join/", {"username": "Lạ"}).status_code == 404
        assert outsider.post(f"{old}play/").status_code == 404
        assert circle.club.code not in outsider.get("/clubs/").text + outsider.get("/community/").text


def test_a_full_club_takes_no_name_and_approves_nobody(monkeypatch):
    circle, waiting = Circle(1, needs_approval=True), make_user()
    circle.post(waiting, "join/")
    monkeypatch.setattr(membership, "MOST_WAITING", 1)
    assert refusal(membership.join, circle.id, make_user()) == "club_full"
    monkeypatch.setattr(membership, "MOST_MEMBERS", 2)
    assert "it takes 2 members" in shown(
        Browser().post(f"{circle.url}join/", {"username": "Út"}, follow=True)
    )
    assert not User.objects.named("Út").exists()
    assert "it takes 2 members" in shown(circle.press("approve", waiting))


def test_a_player_is_in_twenty_clubs_and_founds_twenty_in_a_day():
    user, other = make_user(), Circle(0)
    own = [founding.found(user, "Hội", other.club.terms) for _ in range(20)]
    assert refusal(membership.join, other.id, user) == "too_many"
    membership.leave(own[0].pk, user)
    assert refusal(founding.found, user, "Hội", other.club.terms) == "rate_limited"
    assert membership.join(other.id, user).status == Member.Status.ACTIVE
