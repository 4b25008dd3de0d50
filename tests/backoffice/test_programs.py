from datetime import timedelta

from django.utils import timezone

from games.features.events.models import Event
from games.models import Table
from tests.backoffice.conftest import errors
from tests.support.game import Game, make_program, make_user


def test_bot_accounts_are_marked_and_can_be_listed_alone(support):
    program = make_program("Robo")
    game = Game(users=[make_user(), program], programs=True)
    assert support.listed("accounts_user", standing="bot") == [program]
    assert "Robo</a> (program)" in support.see("games_table_change", game.table.pk).text
    assert b",Robo (program)," in b"".join(support.see("export", first_day=""))


def test_a_bot_account_gets_no_role(superuser):
    assert "cannot have a role" in errors(superuser.send("set_roles", make_program().pk, roles=["support"]))


def test_staff_can_allow_programs_at_a_standing_table_and_in_an_event(superuser):
    superuser.do("open_table", stake=10, size=4, turn_seconds=30, programs="on")
    tomorrow = f"{timezone.localtime() + timedelta(days=1):%Y-%m-%dT%H:%M}"
    superuser.do("schedule_event", name="Đấu bot", rounds=1, hands=1, starts_at=tomorrow, programs="on")
    assert Table.objects.get().programs and Event.objects.get().programs
