import pytest

from tests.browser.layout.survey import Survey, longest_names
from tests.browser.pages import PHONE
from tests.browser.tables import Game, Rival, join_as_guest

# A table's code is random, so every run shows the widest.
WIDEN_CODE = """(code) => document.querySelectorAll("h1, .invite-code").forEach(({firstChild: text}) => {
    text.data = text.data.replace(code, "W".repeat(code.length));
})"""


@pytest.fixture
def seat_four(site, new_page):
    """Opens a full table."""
    games = []

    def make(language, mark, *, guests=0, **form):
        names = longest_names(mark)
        game = Game(site, new_page(PHONE, language=language), names[: 4 - guests], seats=4, **form)
        games.append(game)
        for name in names[4 - guests : 4]:
            game.rivals.append(Rival(join_as_guest(site, game.path, name), game.code, game.sockets))
        game.fifth_name = names[4]
        game.open().page.evaluate(WIDEN_CODE, game.code)
        return game, Survey(game.page)

    yield make
    for game in games:
        game.sockets.close()
