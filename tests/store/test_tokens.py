"""A hand in which a token plays a seat counts for no rating or board."""

import pytest

from games.features.ratings.models import RatingChange
from games.models import Hand
from games.play import moving
from games.protocol import commands
from games.store import table_queries
from tests.support import send
from tests.support.game import Game, refusal


@pytest.mark.parametrize("by_token", [False, True])
def test_a_hand_is_rated_only_if_no_token_has_acted_for_a_seat(by_token):
    game = Game(2)
    send.unready(game.code, game.users[1].pk, by_token=by_token)
    assert game.state()["table"]["rated"] != by_token
    game.quick_hand()
    hand = Hand.objects.get()
    assert (hand.rated, hand.ranked, RatingChange.objects.exists()) == (not by_token,) * 3


def test_a_token_cannot_take_over_a_rated_hand_and_so_cancel_a_loss():
    game = Game(2)
    game.deal()
    user_id, hand = game.users[0].pk, game.hand["id"]
    asked = commands.Position(hand=hand, step=0)
    assert refusal(send.move, game.code, user_id, "a", hand, 0, "3S", by_token=True) == "rated_hand"
    assert refusal(moving.own_hand, table_queries.current(game.code), user_id, asked, True) == "rated_hand"
    game.acts("3S")
    assert game.hand["rated"]


def test_a_token_can_take_over_an_unrated_hand():
    game = Game(2, private=True)
    game.deal()
    send.move(game.code, game.users[0].pk, "a", game.hand["id"], 0, "3S", by_token=True)
    assert game.hand["step"] == 1 and game.table.seats.get(number=0).by_token
