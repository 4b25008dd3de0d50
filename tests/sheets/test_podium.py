import re

import pytest

from games.models import Sheet, SheetTotal
from tests.support.game import Game


@pytest.mark.parametrize(
    ("nets", "places", "names_a_winner"), [([3, -1, -1, -1], "1222", True), ([2, 2, -1, -3], "113", False)]
)
def test_a_podium_drops_no_equal_and_a_shared_first_place_has_no_one_winner(
    client, settings, nets, places, names_a_winner
):
    settings.LANGUAGE_CODE = "en"
    game = Game(4, stake=0)
    game.quick_hand(winner=0)
    sheet = game.state()["sheet"]["id"]
    Sheet.objects.filter(pk=sheet).update(target=1, over=True)
    for user, net in zip(game.users, nets, strict=True):
        SheetTotal.objects.filter(user=user).update(net=net)
    page = client.get(f"/sheets/{sheet}/").text
    assert "".join(re.findall(r'<li data-place="(\d)"', page)) == places
    assert ("is first after" in page) == names_a_winner
