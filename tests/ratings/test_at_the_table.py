import asyncio
import io
from types import SimpleNamespace

import pytest
from django.core.management import call_command

from games import audit
from games.features.ratings import recounting
from games.features.ratings.audit import problems
from games.features.ratings.models import Meeting, Rating, RatingChange
from games.live import answering
from games.models import Hand
from games.play import staff
from games.play.events import VoidOrder
from games.protocol.commands import Hint
from games.store import table_queries, writer
from harness import past
from tests.support import send
from tests.support.game import RUN, Game, make_guest, make_user

pytestmark = pytest.mark.django_db


def ratings(game):
    return [seat and seat["rating"] for seat in game.state()["seats"]]


def stored():
    return [list(model.objects.order_by(*key).values_list(*key, *rest)) for model, key, rest in STORED]


STORED = [
    (Rating, ["user"], ["rating", "hands", "opponents", "changes", "provisional"]),
    (Meeting, ["first", "second"], ["hands", "first_took", "second_took"]),
    (RatingChange, ["user", "number"], ["hand", "seat", "before", "after"]),
]


@pytest.mark.parametrize("stake", [0, 100])
def test_the_bill_and_the_seats_show_the_new_ratings(stake):
    game = Game(2, stake=stake)
    assert (ratings(game), game.state()["table"]["rated"]) == ([1500, 1500, None, None], True)
    game.quick_hand()
    assert (game.hand["rated"], game.hand["rating_changes"]) == (True, [12, -12, None, None])
    assert ratings(game) == [1512, 1488, None, None] and game.state()["seats"][0]["provisional"]


def test_the_push_of_the_settlement_has_the_change(monkeypatch):
    pushed = []
    monkeypatch.setattr("games.store.pushing.after_commit", lambda code, snapshot: pushed.append(snapshot))
    Game(2).quick_hand()
    assert [snapshot.hand.rating_changes for snapshot in pushed[-2:]] == [None, [12, -12, None, None]]
    assert [seat.rating for seat in pushed[-1].seats[:2]] == [1512, 1488]


def with_a_bot():
    game = Game(2)
    send.add_bot(game.code, game.users[0].pk)
    return game


@pytest.mark.parametrize(
    "make",
    [
        lambda: Game(2, private=True),
        lambda: Game(2, house_rules={"pass_locks": False}),
        lambda: Game(2, house_rules={"scoring": "winner_takes_all"}),
        lambda: Game(users=[make_user(), make_guest()], stake=0),
        with_a_bot,
    ],
)
def test_only_public_hands_under_the_default_rules_between_registered_people_are_rated(make):
    game = make()
    game.deal()
    assert (game.state()["table"]["rated"], game.hand["rated"], Hand.objects.get().rated) == (False,) * 3


def test_a_guest_who_registers_in_mid_hand_does_not_make_it_rated():
    game = Game(users=[make_user(), make_guest()], stake=0)
    game.deal()
    assert ratings(game)[:2] == [1500, None]
    type(game.users[1]).objects.update(is_guest=False)
    game.acts(RUN, "pass", "2S", "pass", "3H")
    game.settle()
    assert (game.hand["rating_changes"], Rating.objects.count()) == (None, 0)


def test_a_voided_hand_is_not_rated():
    game = Game(2)
    game.deal()
    send.leave(game.code, game.users[1].pk)
    writer.change(game.code, staff.void_hand, game.hand["id"], VoidOrder(game.users[0].pk, "test"))
    assert Hand.objects.get().settled_at and stored() == [[], [], []]


def test_leaving_costs_the_leaver_and_gains_the_winner_nothing():
    game = Game(2)
    game.deal()
    game.acts(RUN, "pass", "2S", "pass")
    send.leave(game.code, game.users[1].pk)  # too late for any time-out to show it
    game.acts("3H")
    game.settle()
    assert game.hand["rating_changes"] == [0, -31, None, None]
    assert problems() == []


def test_leaving_once_the_hand_is_over_costs_nothing():
    game = Game(2)
    game.deal()
    game.acts(RUN, "pass", "2S", "pass", "3H")
    send.leave(game.code, game.users[1].pk)
    game.settle()
    assert game.hand["rating_changes"] == [12, -12, None, None]


@pytest.mark.parametrize(("private", "hint"), [(False, ("3S", "rated")), (True, ("the bot's", None))])
def test_a_hint_in_a_rated_hand_is_just_the_lowest_play(monkeypatch, private, hint):
    game = Game(2, private=private)
    game.deal()
    table = table_queries.current(game.code)

    async def read(*args):
        return table

    monkeypatch.setattr(answering, "writers", SimpleNamespace(run=read))
    monkeypatch.setattr(
        answering, "_hint", lambda command_id, position: answering.Ok(command_id, "the bot's")
    )
    viewer = SimpleNamespace(identity=SimpleNamespace(user_id=game.users[0].pk, token_id=None))
    ok = asyncio.run(answering.answer(Hint(table.hand.id, 0), viewer, SimpleNamespace(code=game.code)))
    assert (ok.cards, ok.reason) == hint


def test_the_audit_finds_each_kind_of_damage_and_the_command_repairs_it():
    past.store_hands(12)
    whole = stored()
    assert audit.run() == []
    Rating.objects.filter(pk=whole[0][0][0]).update(provisional=False)
    Meeting.objects.first().delete()
    RatingChange.objects.filter(pk=RatingChange.objects.first().pk).update(after=1)
    RatingChange.objects.filter(hand=RatingChange.objects.last().hand_id).delete()
    assert [problem.split()[0] for problem in audit.run()] == ["Hand", "Hand", "Player", "The"]
    call_command("rebuild_ratings", stdout=(said := io.StringIO()))
    assert stored() == whole and said.getvalue() == "Rated 12 hands of 5 players. Ratings changed: 0.\n"
    Hand.objects.filter(pk=RatingChange.objects.last().hand_id).update(rated=False)
    assert any("does not count" in problem for problem in problems())


def test_hands_are_rated_again_in_the_stored_order_whatever_the_clocks_said():
    game = Game(2)
    first, second = game.quick_hand(), game.quick_hand(winner=1)
    whole = stored()
    Hand.objects.filter(pk=second).update(settled_at=Hand.objects.get(pk=first).dealt_at)
    recounting.rebuild()
    assert stored() == whole
