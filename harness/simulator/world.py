"""What the store, the ledger and the site are to a table, in memory."""

import random
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from games import play, rules
from games.play import dealing, events, settling, staff
from games.play.table import Person, Phase, Table, Terms, new_table
from games.refusals import Refusal
from harness.simulator import checks, event_checks

HOUSE = -2
CLUB = 1


@dataclass
class User:
    """The simulation's own account of a person. The checks hold the tables to it."""

    id: int
    wallet: int
    at: str | None = None  # the table whose page is open
    server: str = ""  # "" while the socket is closed
    offline_since: float = 0
    suspended: bool = False
    guest: bool = False
    program: bool = False
    stalls_until: float = 0
    silent_since: float | None = None  # Their line has gone silent, and no web process has noticed yet.
    consent: tuple | None = None  # the table and the terms for which they last asked to be dealt in
    acknowledged: list = field(default_factory=list)  # their latest moves, with the table's code

    @property
    def person(self):
        return Person(
            self.id, f"user {self.id}", self.id, self.wallet, self.suspended, self.guest, program=self.program
        )


@dataclass
class Club:
    members: set
    terms: Terms | None = None  # None while there is no open club
    told: dict = field(default_factory=dict)  # by table: the terms and the members that it has heard of


class World:
    def __init__(self, seed, people):
        self.chance = random.Random(seed)
        self.now = 1_800_000_000.0
        self.tables: dict[str, Table] = {}
        wallets = enumerate(self.chance.choices((0, 300, 5000, 5000, 50_000, 50_000), k=people), 1)
        self.users = {number: User(number, wallet, guest=not wallet) for number, wallet in wallets}
        for user in list(self.users.values())[::7]:
            user.program = not user.guest
        self.issued = sum(user.wallet for user in self.users.values())
        self.house = 0
        self.escrows: dict[str, int] = {}
        self.sheets: dict[str, Counter] = defaultdict(Counter)  # the referee's nets, by name
        self.finished_sheets: dict[str, int] = {}  # with how many hands each ended
        self.event = None
        self.club = Club(set(list(self.users)[::2]))
        self.missed = Counter()  # turns in a row, by an event's table and user
        self.last_dealt: dict[str, set] = {}  # who was in the latest hand, by an event's table
        self.saw_end: dict[str, set] = {}  # who had such a table open as it closed
        self.closed: dict[str, Table] = {}  # an event's tables, until it has counted them
        self.servers = ["a", "b"]
        self.maintenance = None
        self.resumed_at = 0.0
        self.long_outage_at = 0.0
        self.known_seeds: set[str] = set()  # They were unused when a long outage began.
        self.counts = Counter()

    def token(self, size):
        return self.chance.randbytes(size).hex()

    def set_wallet(self, user, chips):
        """As a grant or a deduction does. No table is told."""
        if not user.guest:
            user.wallet, self.issued = chips, self.issued + chips - user.wallet

    def open(self, terms, policy):
        code = self.token(3)
        self.tables[code] = new_table(code, terms, policy, self.token(32), self.now)
        return code

    def held_by(self, user):
        """The code of their table, and their seat or claim there."""
        for table in self.tables.values():
            seat = table.seat_of(user.id) or table.claim_of(user.id)
            if seat and not seat.left:
                return table.code, seat
        return None, None

    def sender(self, user):
        code, seat = self.held_by(user)
        claim = bool(seat and seat.claim)
        places = (None, code) if claim else (code, None)
        club = CLUB if user.id in self.club.members else None
        return play.Sender(user.id, user.person, *places, user.server, club=club)

    def change(self, code, change, *args, **kwargs):
        """One transaction. Returns the code with which it was refused, or None."""
        before = self.tables[code]
        try:
            self._step(code, change, *args, **kwargs)
        except Refusal as refusal:
            self.counts[f"refused: {refusal.code}"] += 1
            return refusal.code
        checks.after_commit(self, self.tables[code], changed=self.tables[code] != before)
        if self.tables[code].phase is Phase.CLOSED:
            table = self.tables.pop(code)
            if table.roster:
                self.closed[code] = table
                self.saw_end[code] = {
                    user.id for user in self.users.values() if user.server and user.at == code
                }
        return None

    def _step(self, code, change, *args, **kwargs):
        before = self.tables[code]
        table, happened = play.step(before, self.now, change, *args, **kwargs)
        self.tables[code] = table
        self.counts["steps"] += 1
        if table.notice and table.notice is not before.notice:
            self.counts[f"notice: {table.notice.kind}"] += 1
        for event in happened:
            self.counts[type(event).__name__] += 1
            event_checks.of_event(self, before, table, event)
            if isinstance(event, events.HandDealt):
                self.counts[f"dealt: {event.hand.terms.house_rules.scoring}"] += 1
                self.counts["dealt to a program"] += any(p.program for p in event.hand.dealt_in)
                self._hold(event.hand)
            elif isinstance(event, events.HandSettled):
                self._pay(event)
        for event in happened:
            if isinstance(event, events.DealDue):
                self._step(code, self._deal)
            elif isinstance(event, events.SettlementDue):
                facts = settling.SettlementFacts(self._balances(table), self.token(16))
                self._step(code, settling.settle, facts, event.void)

    def _balances(self, table):
        return {seat.user_id: self.users[seat.user_id].wallet for seat in table.people_and_claims}

    def _deal(self, table, now):
        facts = dealing.DealFacts(
            self.token(16), self.token(32), self._balances(table), HOUSE, self.long_outage_at
        )
        return dealing.deal(staff.set_maintenance(table, now, self.maintenance), now, facts)

    def _credit(self, participant, chips):
        if participant.user_id:
            self.users[participant.user_id].wallet += chips
        else:
            self.house += chips

    def _hold(self, hand):
        self.escrows[hand.id] = sum(participant.wager for participant in hand.dealt_in)
        for participant in hand.dealt_in:
            self._credit(participant, -participant.wager)
            if participant.user_id:
                self.users[participant.user_id].consent = None

    def _pay(self, event):
        """By the referee's reading of the record, not by the table's."""
        hand = event.hand
        held = [participant.wager if participant else 0 for participant in hand.participants]
        net = [0] * len(held) if hand.voided else rules.referee(hand.record.to_json())["net"]
        chips = rules.net_chips(net, hand.terms.stake, held)
        checks.require(hand.chips == chips, "the table's bill is not the referee's")
        checks.require(self.escrows.pop(hand.id, None) == sum(held), "a hand was paid twice")
        for participant in hand.dealt_in:
            self._credit(participant, participant.wager + chips[participant.seat])
        if hand.sheet_id:
            self.sheets[hand.sheet_id].update({p.name: net[p.seat] for p in hand.dealt_in})
        wallets = {user_id: self.users[user_id].wallet for user_id in event.balances}
        checks.require(event.balances == wallets, "a balance after the hand is not the wallet's")
