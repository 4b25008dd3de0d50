"""One player who leaves hand after hand cannot keep the site busy."""

from games.features.lobby import quick_play
from games.models import Table
from games.store import seats
from tests.support import send
from tests.support.game import Game, make_guest, make_user, refusal


def leave_a_hand(user):
    game = Game(users=[user, make_user()], stake=0)
    game.deal(lead=1)
    send.leave(game.code, user.pk)
    return game


def test_a_player_sits_down_again_only_while_fewer_than_five_hands_that_they_left_are_in_play(settings):
    settings.RATE_LIMITS, guest = True, make_guest()
    games = [leave_a_hand(guest) for _ in range(5)]
    assert refusal(quick_play.with_bots, guest.pk) == "rate_limited"
    assert refusal(send.sit, Game(1, stake=0).code, guest.pk) == "rate_limited"
    games[0].play_out()
    games[0].settle()
    assert quick_play.with_bots(guest.pk) == seats.table_of(guest.pk)


def test_a_new_wallet_is_shown_only_at_the_table_where_the_player_sits():
    user = make_user()
    leave_a_hand(user)
    own = Game(users=[user])
    before = dict(Table.objects.values_list("code", "version"))
    seats.refresh_player(user.pk)
    assert [table.code for table in Table.objects.all() if table.version != before[table.code]] == [own.code]
