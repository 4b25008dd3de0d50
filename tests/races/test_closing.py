"""Closing an account, against everything that it or another player may store for it in the same moment."""

from types import SimpleNamespace

import pytest
from django.core.exceptions import ValidationError
from django.db.models import Q
from django.utils import timezone

from accounts import players
from accounts.models import Token, User
from accounts.tokens import api_tokens
from games import models
from games.features.clubs import founding, membership
from games.features.clubs.models import Member
from games.features.coach import drills
from games.features.coach.mistakes import Mistake
from games.features.coach.models import Drill
from games.features.daily import daily_tries, days
from games.features.daily.models import DailyTry
from games.features.events import entering, organising
from games.features.events.models import Entrant, Event
from games.features.friends import blocking, following, invitations, online_status
from games.features.friends.models import Block, FirstFollow, Follow, FriendInvitation, HiddenPresence
from games.features.ladder import matches
from games.features.ladder.models import LadderMatch
from games.features.lobby import quick_play
from games.features.milestones import earning
from games.features.milestones.models import Milestones
from games.features.my_data import account_closing
from games.features.practice import lesson_progress, progress
from games.features.practice.models import FinishedLesson, PuzzleAttempt
from games.features.reviews import review_requests
from games.features.reviews.models import Review
from tests.backoffice.conftest import finished_game
from tests.support import send
from tests.support.circle import Circle
from tests.support.contest import TERMS, Contest
from tests.support.game import Game, make_guest, make_user, open_table
from tests.support.racing import race

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.postgres]


@pytest.fixture
def site(no_worker):
    full, roomy = Game(2, size=2), Game(1)
    return SimpleNamespace(full=full.code, roomy=roomy.code, host=roomy.users[0], event=Contest(0).id)


def make_token(user):
    try:
        api_tokens.make(user, "mine")
    except ValidationError as error:
        assert error.code == "signed_out"


def invitation(sender, recipient, place):
    following.follow(sender, recipient)
    following.follow(recipient, sender)
    return lambda: invitations.send(sender, recipient, place)


def review(user):
    game = finished_game(users=[user, make_user()])
    send.leave(game.code, user.pk)
    played = models.Participant.objects.get(user=user)
    return lambda: review_requests.ask(played, lambda: True)


def drill(user):
    review(user)()
    mistake = Mistake(Review.objects.get(user=user), {"step": 0})
    return lambda: drills.note_answer(mistake, right=False)


def daily_try(user):
    deal = days.current()[0]
    return lambda: daily_tries.seat(user.pk, deal)


def deeds(site):
    """Each prepares what the user needs, and returns the one transaction that races."""
    event, other = Event.objects.get(pk=site.event), make_user()
    circle = Circle(0)
    solved = {1: progress.Attempt(1.0, 1.0, True)}
    return {
        "sit": lambda user: lambda: send.sit(site.roomy, user.pk),
        "join the line": lambda user: lambda: send.join_line(site.full, user.pk),
        "open a table": lambda user: lambda: open_table(user, stake=100, size=4),
        "play now": lambda user: lambda: quick_play.with_people(user.pk),
        "follow": lambda user: lambda: following.follow(user, other),
        "be followed": lambda user: lambda: following.follow(other, user),
        "block": lambda user: lambda: blocking.block(user, other),
        "be blocked": lambda user: lambda: blocking.block(other, user),
        "hide": lambda user: lambda: online_status.set_hidden(user, True),
        "invite": lambda user: invitation(user, other, event),
        "be invited": lambda user: invitation(other, user, event),
        "make a token": lambda user: lambda: make_token(user),
        "set an address": lambda user: lambda: players.set_email(user, "an@example.com"),
        "try the daily deal": daily_try,
        "climb the ladder": lambda user: lambda: matches.seat(user.pk),
        "be told of a milestone": lambda user: lambda: earning.take_new(Milestones(user.pk, 0, {"win": 1})),
        "solve a puzzle": lambda user: lambda: progress.store(user.pk, solved),
        "finish a lesson": lambda user: lambda: lesson_progress.store(user.pk, {"twos": 1.0}),
        "ask for a review": review,
        "answer a drill": drill,
        "found a club": lambda user: lambda: founding.found(user, "Nhà mình", circle.club.terms),
        "join a club": lambda user: lambda: membership.join(circle.id, user),
        "enter an event": lambda user: lambda: entering.join(site.event, user),
        "organise an event": lambda user: lambda: organising.create(user, **TERMS, house_rules={}),
    }


def kept_by(user):
    either = Q(user=user) | Q(other=user)
    rows = [
        models.Seat.objects.held_by(user.pk),
        Follow.objects.filter(either),
        FirstFollow.objects.filter(either),
        Block.objects.filter(either),
        HiddenPresence.objects.filter(user=user),
        FriendInvitation.objects.filter(Q(sender=user) | Q(recipient=user)),
        Token.objects.filter(user=user),
        User.objects.filter(pk=user.pk).exclude(email=""),
        DailyTry.objects.filter(user=user),
        LadderMatch.objects.filter(user=user),
        Milestones.objects.filter(user=user),
        PuzzleAttempt.objects.filter(user=user),
        FinishedLesson.objects.filter(user=user),
        Review.objects.filter(user=user),
        Drill.objects.filter(user=user),
        Entrant.objects.filter(user=user),
        Member.objects.filter(membership.HOLDS_A_PLACE, user=user),
        Event.objects.filter(organiser=user, due_at__isnull=False),
    ]
    return [each.model.__name__ for each in rows if each.exists()]


def closing(user):
    as_read = User.objects.get(pk=user.pk)
    return lambda: account_closing.close_account(as_read)


@pytest.mark.parametrize("closing_first", [False, True])
def test_a_closed_account_keeps_nothing(site, closing_first):
    kept = {}
    for name, prepare in deeds(site).items():
        user = make_user()
        deed, close = prepare(user), closing(user)
        if closing_first:
            assert race(close, deed)[0] == "done", name
        else:
            assert race(deed, close) == ("done", "done"), name
        assert User.objects.get(pk=user.pk).is_closed, name
        kept[name] = kept_by(user)
    assert {name: rows for name, rows in kept.items() if rows} == {}


def test_the_chores_spare_a_guest_who_is_just_sitting_down(no_worker):
    code, guest = Game(1, stake=0).code, make_guest()
    User.objects.filter(pk=guest.pk).update(seen_at=timezone.now().replace(year=2000, day=1))
    race(lambda: send.sit(code, guest.pk), account_closing.close_unseen_guests)
    assert not User.objects.get(pk=guest.pk).is_closed
