from accounts.models import User
from backoffice.models import StaffAction
from tests.support import send
from tests.support.game import RUN, Game, make_user
from tests.support.pages import shown


def test_a_moderator_takes_a_player_off_the_boards_and_back_and_it_is_logged(moderator, support, cashier):
    user = make_user()
    assert [clerk.send("off_boards", user.pk).status_code for clerk in (support, cashier)] == [403, 403]
    moderator.do("off_boards", user.pk)
    assert support.listed("accounts_user", standing="off_boards") == [user]
    assert "Put back on the boards" in shown(moderator.see("accounts_user_change", user.pk))
    moderator.do("on_boards", user.pk)
    assert not User.objects.get(pk=user.pk).off_boards
    logged = StaffAction.objects.filter(actor=moderator.user, player=user).order_by("pk")
    assert [entry.action for entry in logged] == ["off_boards", "on_boards"]


def win_from_leavers(farmer, count):
    game = Game(users=[farmer, *(make_user() for _ in range(count))], stake=0)
    game.deal()
    for user in game.users[1:]:
        send.leave(game.code, user.pk)
    game.acts(RUN, "2S", "3H")
    game.settle()
    send.leave(game.code, farmer.pk)


def test_four_feeders_make_a_suspected_farm_and_one_lucky_sitting_does_not(support):
    lucky = Game(4, stake=0)
    for _ in range(3):
        lucky.quick_hand()
    farmer = make_user()
    win_from_leavers(farmer, 3)
    assert support.see("flows").context["farms"] == []
    win_from_leavers(farmer, 1)
    send.leave(lucky.code, lucky.users[0].pk)
    win_from_leavers(lucky.users[0], 1)
    found = [
        (farm.player, farm.feeders, farm.losses, farm.left) for farm in support.see("flows").context["farms"]
    ]
    assert found == [(lucky.users[0], 4, 10, 1), (farmer, 4, 4, 4)]
