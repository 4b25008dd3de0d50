"""Tables for the browser tests: a page as a player uses it, and opponents who play over a bare socket."""

import json
import secrets
import time
from contextlib import ExitStack
from functools import cached_property

from playwright.sync_api import expect
from websockets.sync.client import connect

from harness.client import Player
from tests.browser.pages import sign_in_as

# Long enough that a loaded machine times nobody out.
SLOW_TURN = 600
# How long the table shows a message, and a line of the ladder's talk.
FLASH_MS, TALK_MS = 4500, 4000

# Four hands that make a whole deck. FOUR_PAIRS holds 33 44 55 66.
RUNS = "3S 4C 5D 6H 7S 9C 9D 10H JS QH KC AD 2H"
FOUR_PAIRS = "3C 3D 4S 4D 5S 5C 6S 6C 7C 8S 9S JC 2S"
MIXED = "3H 4H 5H 6D 7D 8C 8D 10S 10C QS KS AS 2D"
HIGH = "7H 8H 9H 10D JD JH QC QD KD KH AC AH 2C"

NEXT_TIMER_NEVER_FIRES = """() => addEventListener("pointerdown", () => {
    const later = setTimeout;
    window.setTimeout = () => 0;
    later(() => (window.setTimeout = later));
}, {capture: true, once: true})"""

# For each card in the hand, whether it is picked and where its corner lies.
READ_HAND = """() => Object.fromEntries([...document.querySelectorAll(".held")].map((card) => {
    const {x, y} = card.getBoundingClientRect();
    return [card.value, {x, y, picked: card.getAttribute("aria-pressed") === "true"}];
}))"""


def run_of(suit):
    return " ".join(rank + suit for rank in (*"3456789", "10", *"JQKA"))


# A whole deck with four pairs, two 2s and three pairs, higher three pairs, and a quad.
# The table needs `instant_wins=off`.
BOMBS = [
    "3C 3D 4S 4D 5S 5C 6S 6C 9S 10S JS QS KS",
    "3S 3H 4C 4H 5D 5H 7D 8D 10C JC KC 2S 2H",
    "6D 7S 7C 8S 8C 9C 9D 10D JD QC QD KD 2C",
    "6H 7H 8H 9H 10H JH QH KH AS AC AD AH 2D",
]
# Seat 1 leads, and each of the others chops the one before.
CHAIN = [(1, "2H"), (2, "7S 7C 8S 8C 9C 9D"), (3, "AS AC AD AH"), (0, "3C 3D 4S 4D 5S 5C 6S 6C")]

# A suit each, which plays out in two moves. The table needs `instant_wins=off`.
SUITS = [f"{run_of(suit)} 2{suit}" for suit in "SCDH"]


def join_as_guest(site, path, name):
    """Sends the form with which a table, an event or a club at `path` takes in a visitor."""
    guest = Player(site.url, name)
    guest.post(f"{path}join/", form_at=path, username=name)
    return guest


class Rival:
    """A player with no browser."""

    def __init__(self, player, code, sockets):
        self.name = player.name
        self._player, self._code, self._sockets = player, code, sockets
        self.wake()

    def wake(self):
        """Opens a new socket, as a page does after a restart of the server."""
        cookies = "; ".join(f"{cookie.name}={cookie.value}" for cookie in self._player.cookies)
        address = f"ws{self._player.url[4:]}/ws/tables/{self._code}/"
        options = {"origin": self._player.url, "proxy": None, "max_queue": None, "open_timeout": 60}
        self.socket = self._sockets.enter_context(
            connect(address, additional_headers={"Cookie": cookies}, close_timeout=0, **options)
        )
        self._state = {"version": -1}

    def _read_until(self, wanted):
        while True:
            frame = json.loads(self.socket.recv(60))
            if frame["type"] == "state" and frame["version"] >= self._state["version"]:
                self._state = frame
            if wanted(frame):
                return frame

    def do(self, type, **fields):
        id = secrets.token_hex(6)
        self.socket.send(json.dumps({"type": type, "id": id, **fields}))
        reply = self._read_until(lambda frame: frame.get("id") == id)
        assert reply["type"] == "ok", reply

    def state(self):
        self.do("sync")
        return self._state

    def until(self, condition):
        if not condition(self.state()):
            self._read_until(lambda _: condition(self._state))
        return self._state

    def await_turn(self):
        return self.until(lambda state: state["hand"] and state["hand"]["turn"] == state["you"])

    def move(self, cards, *, out_of_turn=False):
        """Plays the cards, or "pass", when the turn comes."""
        state = self.state() if out_of_turn else self.await_turn()
        position = {"hand": state["hand"]["id"], "step": state["hand"]["step"]}
        if cards == "pass":
            self.do("pass", **position)
        else:
            self.do("play", cards=cards, **position)


class TablePage:
    """Uses the page by touch on a touch screen, otherwise by mouse."""

    def __init__(self, page):
        self.page = page

    @cached_property
    def _touch(self):
        # Unlike `evaluate`, this outlasts a navigation.
        return self.page.wait_for_function("[navigator.maxTouchPoints]").json_value() != [0]

    def press(self, selector):
        target = self.page.locator(selector)
        target.tap() if self._touch else target.click()

    def spot(self, card, box=None):
        """Where a finger goes: on the card's index, which its neighbours leave uncovered."""
        box = box or self.page.locator(f".held[value='{card}']").bounding_box()
        return {"x": box["x"] + 14, "y": box["y"] + 30}

    def _tap_at(self, spot):
        (self.page.touchscreen.tap if self._touch else self.page.mouse.click)(**spot)

    def tap(self, *cards):
        for card in cards:
            self._tap_at(self.spot(card))

    def drag(self, first, last):
        self.touch(self.spot(first), self.spot(last))

    def touch(self, start, *path, hold=False):
        """Puts a finger down and moves it. With `hold`, it first waits for the card to come loose."""
        devtools = self.page.context.new_cdp_session(self.page)

        def send(kind, *points):
            devtools.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": list(points)})

        if hold:
            send("Start", start)
            self.shows(".held.is-carried")
        else:
            # The page's hold timer must not run out between two messages on a slow machine.
            self.page.evaluate(NEXT_TIMER_NEVER_FIRES)
            send("Start", start)
        for point in path:
            send("Move", point)
        send("End")

    def _values(self, selector):
        return " ".join(self.page.eval_on_selector_all(selector, "all => all.map((card) => card.value)"))

    def held(self):
        return self._values(".held")

    def selected(self):
        return self._values(".held[aria-pressed=true]")

    def play(self, cards):
        # One tap may pick several cards, so look again after each.
        for _ in range(26):
            hand = self.page.evaluate(READ_HAND)
            wanted, selected = set(cards.split()), {card for card in hand if hand[card]["picked"]}
            if wanted == selected:
                break
            card = min(wanted - selected or selected - wanted)
            self._tap_at(self.spot(card, hand.get(card)))
        self.press("#play")
        expect(self.page.locator(f".held[value='{cards.split()[0]}']")).to_have_count(0)

    def sees(self, selector, text):
        expect(self.page.locator(selector)).to_contain_text(text, use_inner_text=True)

    def sees_pile(self, cards):
        self.page.wait_for_function(
            """(cards) => [...document.querySelectorAll(".pile [data-card]")]
                .map((card) => card.dataset.card).join(" ") === cards""",
            arg=cards,
        )

    def shows(self, selector):
        expect(self.page.locator(selector)).to_be_visible()

    def hides(self, selector):
        expect(self.page.locator(selector)).to_be_hidden()

    def stored(self, key):
        """What the browser keeps for the page's account."""
        read = "async (key) => (await import('/static/common/storage.js')).accountStore.read(key)"
        return self.page.evaluate(read, key)

    def set_hidden(self, hidden):
        """Headless Chromium never hides a tab by itself."""
        self.page.evaluate(
            """(value) => {
                Object.defineProperty(document, "hidden", {value, configurable: true});
                document.dispatchEvent(new Event("visibilitychange"));
            }""",
            hidden,
        )

    def hold_timers(self, *lengths):
        """From now on the page's timers of these lengths, in ms, never run out."""
        self.page.evaluate(
            """(lengths) => {
                const later = setTimeout;
                window.setTimeout = (run, ms) => (lengths.includes(ms) ? 0 : later(run, ms));
            }""",
            list(lengths),
        )

    def hold_showdowns(self):
        """From now on only a tap ends a showdown."""
        self.hold_timers(1900, 2500, 3200)

    def wake(self):
        """What a browser does when its network comes back."""
        self.page.evaluate("dispatchEvent(new Event('online'))")


class Game(TablePage):
    """A new table with the page's player as host in seat 0, and a rival for each further name."""

    def __init__(self, site, page, names=(None, None), **form):
        super().__init__(page)
        self.site = site
        self.sockets = ExitStack()
        self.player = sign_in_as(page, Player(site.url, names[0]).sign_up())
        self.code = self.player.open_table(**{"seats": max(2, len(names)), **form})
        self.path = f"/tables/{self.code}/"
        site.set_table(self.code, turn_seconds=SLOW_TURN)
        self.rivals = [self.join(name) for name in names[1:]]

    @cached_property
    def players(self):
        """By seat. The page's player gets a bare socket too, which is quicker than taps."""
        return [Rival(self.player, self.code, self.sockets), *self.rivals]

    def join(self, name=None):
        rival = Rival(Player(self.site.url, name).sign_up(), self.code, self.sockets)
        rival.do("sit")
        return rival

    def open(self):
        self.page.goto(self.path)
        expect(self.page.locator("#room")).to_have_attribute("data-mode", "lounge")
        return self

    def deal(self, *hands, lead=0):
        """Everyone gets ready, and is dealt `hands`."""
        self.site.set_deal(self.code, hands, lead)
        self.press("#ready")
        for rival in self.rivals:
            rival.do("ready")
        self.page.wait_for_function(
            """(cards) => [...document.querySelectorAll(".held")]
                .map((card) => card.value).join(" ") === cards""",
            arg=hands[0],
        )
        expect(self.page.locator(f".seat[data-seat='{lead}']")).to_contain_class("is-turn")
        return self


def play(game, *moves):
    """Makes the moves, each a seat and its cards, and waits for the page to show the last."""
    for seat, cards in moves:
        game.players[seat].move(cards)
    step = game.players[0].state()["hand"]["step"]
    game.page.wait_for_selector(f"#room[data-step='{step}']")


def passes(*seats):
    return [(seat, "pass") for seat in seats]


def commands_of(page):
    """The types of the commands that the page sends, but for `sync`."""
    sent = []

    def note(text):
        if (kind := json.loads(text)["type"]) != "sync":
            sent.append(kind)

    page.on("websocket", lambda socket: socket.on("framesent", note))
    return sent


def hurry(site, code, seconds):
    """Brings the deadline forward; the server's own clock does the rest."""
    deadline = time.time() + seconds
    site.set_table(code, deadline=deadline, due_at=deadline)
