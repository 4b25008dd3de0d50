from tests.backoffice.conftest import errors
from tests.support.game import Game, make_program, make_user


def test_bot_accounts_are_marked_and_can_be_listed_alone(support):
    program = make_program("Robo")
    game = Game(users=[make_user(), program], programs=True)
    assert support.listed("accounts_user", standing="bot") == [program]
    assert "Robo</a> (program)" in support.see("games_table_change", game.table.pk).text


def test_a_bot_account_gets_no_role(superuser):
    assert "cannot have a role" in errors(superuser.send("set_roles", make_program().pk, roles=["support"]))
