"""The command for a snapshot, which the site cannot notice by itself."""

import pytest
from django.core.management import call_command

from backoffice.actions import first_admin
from games import audit
from tests.support.game import Game


@pytest.mark.django_db
def test_it_voids_the_hand_in_play_once_and_ends_the_first_admins_link(no_worker, capsys):
    game = Game(2, house_rules={"instant_wins": "off"})
    game.deal(None)
    seed, link = game.table.server_seed, first_admin.link_path()
    call_command("after_restore")
    call_command("after_restore")
    assert [line[-2:] for line in capsys.readouterr().out.splitlines()] == ["1.", "0."]
    assert game.hand["voided"] and game.balances() == [50_000, 50_000] and audit.run() == []
    assert game.table.server_seed != seed and first_admin.link_path() != link
