from datetime import timedelta

import pytest

from accounts import players
from accounts.guests import guest_accounts
from accounts.models import User
from games.features.friends import blocking, following, invitations
from games.features.friends.models import FriendInvitation
from games.models import Seat
from games.play.people import line, seating
from games.store import seats
from tests.friends.conftest import browser_of, friend_of, tap
from tests.support import send
from tests.support.contest import Contest
from tests.support.game import Game, make_user, set_chips
from tests.support.pages import shown
from tests.support.racing import race


def waiting_for(user):
    return [invitation.id for invitation in invitations.by_recipient().get(user.pk, [])]


def accept(user, invitation_id, **fields):
    return browser_of(user).post(f"/friends/invitations/{invitation_id}/accept/", fields).url


class Invited:
    """An has invited Bình to a private table."""

    def __init__(self):
        self.an = make_user("An")
        self.binh = friend_of(self.an, "Bình")
        self.code = Game(users=[self.an], private=True).code
        assert self.invite() is None
        (self.id,) = waiting_for(self.binh)

    def invite(self):
        return tap(self.an, "invite", name="Bình", table=self.code)


def test_two_taps_send_one_invitation_and_only_its_recipients_tap_seats_anyone():
    it, stranger = Invited(), make_user()
    assert it.invite() is None and waiting_for(it.binh) == [it.id]
    card = browser_of(it.binh).get("/friends/parts/invitation/")
    assert "An invites you to their table" in shown(card) and "100 chips a card" in shown(card)
    assert it.code not in card.text
    assert browser_of(stranger).get("/friends/parts/invitation/").status_code == 204
    assert accept(stranger, it.id) == "/"
    tap(stranger, f"invitations/{it.id}/decline")
    assert browser_of(it.binh).get(f"/friends/invitations/{it.id}/accept/").status_code == 405
    assert Seat.objects.count() == 1

    assert [accept(it.binh, it.id) for _ in range(2)] == [f"/tables/{it.code}/"] * 2
    assert seats.table_of(it.binh.pk) == it.code
    send.leave(it.code, it.binh.pk)
    assert waiting_for(it.binh) == []


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
def test_two_taps_at_the_same_moment_send_one():
    game = Game(1)
    an, table = game.users[0], game.table
    binh = friend_of(an)
    assert race(*[lambda: invitations.send(an, binh, table)] * 2) == ("done", "done")
    assert FriendInvitation.objects.count() == 1


ENDINGS = {
    "expired": lambda it, traveller: traveller.shift(invitations.LIFETIME),
    "declined": lambda it, _: tap(it.binh, f"invitations/{it.id}/decline"),
    "blocked": lambda it, _: blocking.block(it.binh, it.an),
    "sender left": lambda it, _: (send.sit(it.code, make_user().pk), send.leave(it.code, it.an.pk)),
    "sender banned": lambda it, _: players.set_banned(it.an, True),
    "sender suspended": lambda it, _: players.set_suspended(it.an, True),
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_an_invitation_that_has_ended_leads_nowhere(ending, traveller):
    it = Invited()
    ENDINGS[ending](it, traveller)
    assert (waiting_for(it.binh), accept(it.binh, it.id), seats.table_of(it.binh.pk)) == ([], "/", None)


def test_a_pair_is_limited_even_with_the_limits_off_and_a_sender_with_them_on(
    settings, traveller, monkeypatch
):
    settings.RATE_LIMITS = False
    it = Invited()
    answers = []
    for seconds in (59, 1, 60, 60, 60, 60, 60, 3240):
        FriendInvitation.objects.update(ended=True)
        traveller.shift(seconds)
        answers.append(it.invite())
    assert answers == ["rate_limited", *[None] * 5, "rate_limited", None]
    settings.RATE_LIMITS = True
    monkeypatch.setattr(invitations, "SENDER_LIMIT", (2, timedelta(minutes=10)))
    assert [tap(it.an, "invite", name=friend_of(it.an).name) for _ in range(2)] == [None, "rate_limited"]
    traveller.shift(invitations.KEPT)
    invitations.clear_old()
    assert FriendInvitation.objects.count() == 2


def test_one_invites_only_to_ones_own_place_and_with_none_gets_a_private_table():
    an = make_user()
    binh, others, contest = friend_of(an), Game(1), Contest(0)
    for place in ({"table": others.code}, {"event": contest.event.code}, {"event": "\0"}):
        assert tap(an, "invite", name=binh.name, **place) == "not_yours"
    assert tap(an, "invite", name=others.users[0].name) == "not_friends" and seats.table_of(an.pk) is None
    assert [tap(an, "invite", name=binh.name) for _ in range(2)] == [None, None]
    table = FriendInvitation.objects.get().table
    assert (table.code, table.private, table.chips) == (seats.table_of(an.pk), True, False)


def test_an_invitation_to_an_event_leads_to_its_page_and_enters_nobody():
    contest = Contest(1)
    binh = friend_of(contest.users[0], "Bình")
    path = f"/events/{contest.event.code}/"
    assert "Bình Invite" in shown(browser_of(contest.users[0]).get(path))
    assert tap(contest.users[0], "invite", name="Bình", event=contest.event.code) is None
    assert accept(binh, *waiting_for(binh)) == path
    assert waiting_for(binh) == [] and contest.event.entrants.count() == 1


def test_another_seat_is_given_up_only_by_consent_for_one_that_can_be_had_and_never_in_a_hand():
    it = Invited()
    own = Game(users=[it.binh, make_user()], stake=10)
    assert "Change tables" in shown(browser_of(it.binh).get("/friends/parts/invitation/"))
    assert accept(it.binh, it.id) == "/"
    set_chips(it.binh, 2000)
    assert accept(it.binh, it.id, leave="") == "/"
    set_chips(it.binh, 50_000)
    own.deal()
    assert accept(it.binh, it.id, leave="") == "/"
    assert seats.table_of(it.binh.pk) == own.code and not own.state()["seats"][0]["leaving"]
    own.play_out()
    own.settle()
    assert accept(it.binh, it.id, leave="") == f"/tables/{it.code}/"


def test_someone_who_was_removed_keeps_their_seat_and_may_change_tables_once_the_bar_has_ended(traveller):
    it = Invited()
    send.sit(it.code, it.binh.pk)
    send.remove(it.code, it.an.pk, 1)
    own = Game(users=[it.binh, make_user()])
    assert accept(it.binh, it.id, leave="") == "/" and seats.table_of(it.binh.pk) == own.code
    traveller.shift(seating.BARRED_SECONDS)
    FriendInvitation.objects.update(ended=True)
    assert it.invite() is None
    assert accept(it.binh, *waiting_for(it.binh), leave="") == f"/tables/{it.code}/"
    assert seats.table_of(it.binh.pk) == it.code


def test_no_seat_is_given_up_for_a_table_whose_line_is_full(monkeypatch):
    monkeypatch.setattr(line, "LONGEST", 0)
    it = Invited()
    for _ in range(3):
        send.sit(it.code, make_user().pk)
    own = Game(users=[it.binh, make_user()])
    assert accept(it.binh, it.id, leave="") == "/" and seats.table_of(it.binh.pk) == own.code


def test_a_guest_who_changes_to_a_table_for_chips_adds_a_password_and_is_seated():
    host, guest = make_user(), guest_accounts.create("Mai")
    following.follow(host, guest), following.follow(guest, host)
    own, theirs = Game(users=[guest], size=4, stake=0), Game(users=[host], size=4, stake=10)
    assert tap(host, "invite", name="Mai") is None
    browser, invitation = browser_of(guest), FriendInvitation.objects.get()
    keep = browser.post(f"/friends/invitations/{invitation.pk}/accept/", {"leave": ""}).url
    assert seats.table_of(guest.pk) == own.code
    join = browser.post(keep, {"password1": "mật khẩu dài"}).url
    assert browser.get(join).context["tapped"]
    assert browser.post(join).url == f"/tables/{theirs.code}/"
    assert seats.table_of(guest.pk) == theirs.code
    assert FriendInvitation.objects.get().ended


def test_from_an_events_table_a_friend_is_invited_to_the_event():
    contest = Contest(4).start()
    friend = friend_of(contest.users[0])
    assert tap(contest.users[0], "invite", name=friend.username, table=contest.games()[0].code) is None
    assert FriendInvitation.objects.get().event == contest.event


def test_a_guest_who_accepts_a_table_for_chips_is_asked_for_a_password():
    it = Invited()
    User.objects.filter(pk=it.binh.pk).update(is_guest=True)
    it.binh.refresh_from_db()
    assert accept(it.binh, it.id) == f"/accounts/keep/?next=/tables/{it.code}/join/"
