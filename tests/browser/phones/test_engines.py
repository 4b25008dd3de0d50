import time
from contextlib import ExitStack

import pytest

from harness.client import Player
from tests.browser.phones.engines import Firefox, WebKit
from tests.browser.tables import SLOW_TURN, SUITS, run_of

NOTE_ERRORS = """(window.errors = [],
    addEventListener("error", (event) => errors.push(event.message)),
    addEventListener("unhandledrejection", (event) => errors.push(String(event.reason))))"""
DOUBLE_TAP_SECONDS = 0.45


@pytest.fixture
def engines(tmp_path_factory):
    with ExitStack() as stack:
        started = [engine(tmp_path_factory.mktemp("engine"), stack) for engine in (Firefox, WebKit)]
        for engine in reversed(started):
            engine.attach()
        yield started


def open_table(engine, player, code):
    engine.go(f"{player.url}/accounts/login/")
    for cookie in player.cookies:
        engine.read(f"document.cookie = '{cookie.name}={cookie.value}; path=/'")
    engine.go(f"{player.url}/tables/{code}/")
    engine.read(NOTE_ERRORS)


def play(engine, cards):
    """One tap may pick several cards, so it looks again after each."""
    engine.until("document.querySelector('.is-my-turn') !== null")
    picked = "[...document.querySelectorAll('.held[aria-pressed=true]')].map((card) => card.value)"
    for _ in range(26):
        if not (wrong := set(cards.split()) ^ set(engine.read(picked))):
            break
        engine.click(f".held[value='{min(wrong)}']")
    press(engine, "#play")
    engine.until(f"""!document.querySelector(".held[value='{cards.split()[0]}']")""")


def press(engine, selector):
    time.sleep(DOUBLE_TAP_SECONDS)
    engine.click(selector)


def test_firefox_and_webkit_play_a_hand_against_each_other(site, engines):
    firefox, webkit = engines
    players = [Player(site.url).sign_up() for _ in engines]
    code = players[0].open_table(seats=2, instant_wins="off")
    site.set_table(code, turn_seconds=SLOW_TURN)
    site.set_deal(code, [SUITS[0], SUITS[2]])
    for engine, player in zip(engines, players, strict=True):
        open_table(engine, player, code)
    press(webkit, "#sit")
    for engine in engines:
        press(engine, "#ready")

    play(firefox, "3S")
    play(webkit, "2D")
    firefox.until("document.querySelector('.is-my-turn') !== null")
    press(firefox, "#pass")
    play(webkit, run_of("D"))

    for engine in engines:
        bill = engine.until(
            "!document.querySelector('#result').hidden && document.querySelector('#result-bill').innerText"
        )
        assert all(player.name in bill for player in players)
        assert engine.read("errors") == []
