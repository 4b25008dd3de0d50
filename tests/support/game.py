"""A table driven through the store, with chosen cards and a clock that the test moves."""

import secrets
import time

import msgspec

from accounts.models import User
from games import rules
from games.features.bot_accounts import bot_conversion
from games.features.ratings.models import Rating
from games.models import Pulse, Table
from games.play import dealing
from games.play.clock import SiteFacts
from games.play.people import presence
from games.refusals import Refusal
from games.store import opening, settlement, sweep, table_queries, writer
from ledger import accounts, postings
from tests.support import send
from tests.support.send import SERVER

# Nobody has an instant win or a bomb. Seat 0 can go out in two plays.
PLAIN = [
    "3S 4S 5S 6S 7S 8S 9S 10S JS QS KS 2S 3H",
    "3C 4C 5H 6C 7C 8C 9C 10C JC QC KC 2C 4H",
    "3D 4D 5D 6D 7D 8D 9D 10D JD QD AS AC 2D",
    "5C 6H 7H 8H 9H 10H JH QH KH KD AD AH 2H",
]
RUN = "3S 4S 5S 6S 7S 8S 9S 10S JS QS KS"
# Seat 1 holds four pairs, and seat 3 the 2 of hearts.
FOUR_PAIRS = "5S 5C 6S 6C 7S 7C 8S 8C"
CHOPPING = [
    "3S 3C 4S 5D 6D 7D 9S 10S JS QS KS AS 2S",
    f"{FOUR_PAIRS} 10C JC QC KC 3H",
    "3D 4C 4D 5H 8D 9C 9D 10D JD QD KD AC 2C",
    "4H 6H 7H 8H 9H 10H JH QH KH AD AH 2D 2H",
]


def make_user(name=None, chips=None):
    user = User.objects.create_user(name or f"u{secrets.token_hex(4)}")
    if chips is not None:
        set_chips(user, chips)
    return User.objects.get(pk=user.pk)


def set_chips(user, chips):
    wallet, mint = accounts.wallet_id(user.pk), accounts.MINT
    if change := chips - accounts.balance(user.pk):
        line = postings.Line(mint, wallet, change) if change > 0 else postings.Line(wallet, mint, -change)
        postings.post(secrets.token_hex(8), "grant" if change > 0 else "deduction", [line])


def run_clock(traveller, seconds):
    """Time passes with the site up, then the clock sweeps."""
    traveller.shift(seconds)
    Pulse.objects.update_or_create(name=Pulse.CLOCK, defaults={"at": time.time()})
    sweep.sweep()


def open_table(user, **terms):
    return Table.objects.get(code=opening.open_table(user.pk, **terms))


class Game:
    """`count` players, seated in order and online."""

    def __init__(self, count=4, *, users=(), chips=(), stake=100, size=4, **terms):
        self.users = users or [make_user(chips=chips[seat] if chips else None) for seat in range(count)]
        self.code = open_table(self.users[0], stake=stake, size=size, **terms).code
        for user in self.users[1:]:
            send.sit(self.code, user.pk)
        self.online(*range(len(self.users)))

    def online(self, *seats):
        writer.change(self.code, presence.report, SERVER, [self.users[seat].pk for seat in seats])

    def state(self, seat=0):
        return self._state_in(table_queries.snapshot(self.code), seat)

    def _state_in(self, snapshot, seat):
        user_id = 0 if seat is None or self.users[seat] is None else self.users[seat].pk
        return msgspec.json.decode(msgspec.json.encode(snapshot.state_for(user_id, time.time())))

    @property
    def table(self):
        return Table.objects.get(code=self.code)

    @property
    def hand(self):
        return self.state()["hand"]

    @property
    def names(self):
        return [seat and seat["name"] for seat in self.state()["seats"]]

    def balances(self):
        return [accounts.balance(user.pk) for user in self.users]

    def ready(self, *seats):
        for seat in seats:
            send.ready(self.code, self.users[seat].pk)

    def deal(self, cards=PLAIN, lead=0, seats=None):
        """Deals the given cards. With `cards=None` it is the table's own fair deal."""
        self.prepare(cards, lead)
        self.ready(*range(len(self.users)) if seats is None else seats)

    def prepare(self, cards=PLAIN, lead=0):
        deal = cards and rules.Deal(tuple(rules.parse_cards(text) for text in cards), lead)
        writer.change(self.code, dealing.prepare, deal)

    def act(self, seat, action, *, command_id=None, step=None, hand=None):
        now = self.hand
        step = now["step"] if step is None else step
        self._move(seat, action, hand or now["id"], step, command_id)

    def _move(self, seat, action, hand_id, step, command_id=None):
        send.move(self.code, self.users[seat].pk, command_id or secrets.token_hex(4), hand_id, step, action)

    def acts(self, *actions):
        """Each action is made by whoever is on turn."""
        for action in actions:
            hand = self.hand
            self._move(hand["turn"], action, hand["id"], hand["step"])

    def play_out(self):
        """It reads the table once for each move, since inside a test's transaction no copy of it is kept."""
        while True:
            snapshot = table_queries.snapshot(self.code)
            hand = self._state_in(snapshot, 0)["hand"]
            if hand["result"] is not None:
                return
            if hand["last_call"]:
                Table.objects.filter(code=self.code).update_with_new_version(deadline=0)
                sweep.tick(self.code, SiteFacts(time.time()))
            else:
                plays = self._state_in(snapshot, hand["turn"])["hand"]["plays"]
                self._move(hand["turn"], next(iter(plays), "pass"), hand["id"], hand["step"])

    def settle(self):
        settlement.settle(self.code)

    def quick_hand(self, winner=0):
        """Whoever sits in that seat goes out in three plays, and freezes the others. It is then settled."""
        seated = dict(self.table.seats.filter(claim=False).values_list("number", "user"))
        self.prepare([PLAIN[(seat - winner) % 4] for seat in range(4)], winner)
        writer.change(
            self.code, presence.report, SERVER, list(self.table.seats.values_list("user", flat=True))
        )
        for user_id in seated.values():
            send.ready(self.code, user_id)
        plays = iter([RUN, "2S", "3H"])
        while (hand := self.state(None)["hand"])["result"] is None:
            action = next(plays) if hand["turn"] == winner else "pass"
            send.move(self.code, seated[hand["turn"]], secrets.token_hex(4), hand["id"], hand["step"], action)
        self.settle()
        return hand["id"]


def refusal(action, *args, **kwargs):
    """The code with which an action is refused."""
    try:
        action(*args, **kwargs)
    except Refusal as refused:
        assert refused.message
        return refused.code
    raise AssertionError("It was not refused.")


def make_guest(name=None):
    user = make_user(name, chips=0)
    User.objects.filter(pk=user.pk).update(is_guest=True)
    return User.objects.get(pk=user.pk)


def establish(*users):
    """Their ratings are no longer provisional. The audit would notice."""
    for user in users:
        Rating.objects.update_or_create(user=user, defaults={"provisional": False})


def make_program(name=None):
    user = make_user(name)
    bot_conversion.become_bot(user)
    return user
