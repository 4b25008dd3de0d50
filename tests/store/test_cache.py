import time

from games.store import cache
from tests.support import send
from tests.support.game import Game


def test_a_closed_table_is_forgotten():
    game = Game(1)
    assert cache.get(game.code)
    send.leave(game.code, game.users[0].pk)
    assert cache.get(game.code) is None


def test_so_is_one_that_this_process_no_longer_uses(monkeypatch):
    old, later = Game(1), time.monotonic() + cache.KEPT_SECONDS + 1
    monkeypatch.setattr(cache.time, "monotonic", lambda: later)
    new = Game(1)
    assert cache.get(old.code) is None and cache.get(new.code)
    cache.drop(new.code)
