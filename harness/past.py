"""Fills a database with settled hands, in bulk. They are whole: `audit_ledger` passes on them.

A few hundred fairly dealt hands are played once, and then stored over and over between other players.
"""

import random
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cache
from itertools import combinations, count
from typing import Any, NamedTuple

from django.core.management.color import no_style
from django.db import connection, connections, models, transaction
from django.utils import timezone
from tqdm import trange

from accounts.models import User
from games import rules
from games.features.ratings.arithmetic import NEWCOMER, Book
from games.features.ratings.models import Meeting, Rating, RatingChange
from games.features.stats import counting
from games.features.stats.models import Rivalry, Standing
from games.models import Hand, Participant, Phase, Table
from games.models.hand import new_hand_id
from games.store.wagers import bill, wager_lines
from ledger.models import Account, Posting, Transfer
from ledger.postings import Line

SAMPLES, BATCH, DAYS = 300, 2000, 180
STAKES = (1, 2, 5)
STORED = (Account, Posting, Transfer, Hand, Participant, Standing, Rivalry, Rating, Meeting, RatingChange)


class Wager(NamedTuple):
    seat: int
    account_id: int
    wager: int


@dataclass(eq=False)
class PlayedHand:
    fields: dict[str, Any]  # of the hand
    end: rules.Position
    result: rules.Result
    chops: list[tuple[int, int]]


def play_sample(rng: random.Random) -> PlayedHand:
    secret = rng.randbytes(32)
    deal = rules.fair_deal(secret, [""] * 4, range(4))
    position, log = rules.Position.start(deal.hands, deal.lead, opening=False), []
    while (result := position.result()) is None:
        position = position.close_last_call()
        plays = position.legal_plays(position.turn)
        action = max(plays, key=lambda play: play.size).text if plays else rules.PASS
        log.append([position.turn, action, f"{rng.getrandbits(64):x}"])
        position = position.apply(position.turn, action)
    fields = {"server_seed": secret.hex(), "commitment": rules.commitment(secret), "seeds": [""] * 4}
    fields |= {"deal": [rules.format_cards(cards) for cards in deal.hands], "lead": deal.lead, "log": log}
    fields |= {"opening": False, "result": result.to_json(), "rated": True, "leavers": []}
    return PlayedHand(
        fields, position, result, counting.chops_in(rules.Record.from_json(Hand(**fields).record()), result)
    )


@cache
def figures_by_seat(sample: PlayedHand, stake: int, provisional: tuple[int, ...]) -> list[tuple[Any, Any]]:
    """Each seat's figures, and what they add to a standing."""
    chips = [cards * stake for cards in sample.result.net]
    by_seat = {s: counting.figures_of(sample.end, sample.result, s, chips[s], sample.chops) for s in range(4)}
    by_seat = counting.with_chips_left_out(by_seat, sample.result, (), provisional, stake, chips)
    return [(figures, counting.totals_of(figures)) for figures in by_seat.values()]


@cache
def rivalry(sample: PlayedHand, first_seat: int, second_seat: int) -> counting.RivalryFigures:
    return counting.rivalry_of(rules.DEFAULT.scoring, sample.fields["result"], first_seat, second_seat)


def sums_of(rows: list[Any]) -> dict[str, int]:
    """Of named tuples, by field."""
    return dict(zip(rows[0]._fields, map(sum, zip(*rows, strict=True)), strict=True))


class HandHistory:
    """The first of `users` is in one hand in `every`."""

    def __init__(self, users: Sequence[User]) -> None:
        self.rng = random.Random(1)
        self.samples = [play_sample(self.rng) for _ in range(SAMPLES)]
        self.wallets = list(Account.objects.filter(owner__in=users).order_by("owner"))
        self.balances = Counter({wallet.pk: wallet.balance for wallet in self.wallets})
        self.table = Table.objects.create(
            stake=1, size=4, turn_seconds=30, phase=Phase.CLOSED, closed_at=timezone.now()
        )
        self.ids = {
            m: count(1 + m.objects.aggregate(top=models.Max("pk"))["top"]) for m in (Account, Posting)
        }
        self.totals: dict[tuple[int, str], list[counting.Totals]] = defaultdict(list)
        self.rivalries: dict[tuple[int, int], list[counting.RivalryFigures]] = defaultdict(list)
        self.book = Book()
        self.rows: dict[type[models.Model], list[dict[str, Any]]] = defaultdict(list)

    @transaction.atomic
    def store(self, hands: int, every: int) -> None:
        start, others = timezone.now() - timedelta(days=DAYS), self.wallets[1:]
        for number in trange(hands, desc="storing hands", leave=False, disable=None):
            wallets = self.rng.sample(others, 4)
            if number % every == 0:
                wallets[self.rng.randrange(4)] = self.wallets[0]
            self._add_hand(wallets, start + timedelta(days=DAYS * (number + 1) / hands))
            if number % BATCH == 0:
                self._flush()
        self.rows[Standing] = [
            sums_of(own) | {"user_id": user, "scope": scope, "best_win": max(one.best_win for one in own)}
            for (user, scope), own in self.totals.items()
        ]
        self.rows[Rivalry] = [
            sums_of(met) | {"first_id": a, "second_id": b} for (a, b), met in self.rivalries.items()
        ]
        self.rows[Rating] = [
            own._asdict() | {"user_id": user, "provisional": own.provisional}
            for user, own in self.book.players.items()
        ]
        self.rows[Meeting] = [
            pair._asdict() | {"first_id": a, "second_id": b} for (a, b), pair in self.book.pairs.items()
        ]
        self._flush()
        for wallet in self.wallets:
            Account.objects.filter(pk=wallet.pk).update(balance=self.balances[wallet.pk])
        with connection.cursor() as cursor:
            for statement in connection.ops.sequence_reset_sql(no_style(), [Account, Posting]):
                cursor.execute(statement)

    def _add_hand(self, wallets: list[Account], at: datetime) -> None:
        sample, stake = self.rng.choice(self.samples), self.rng.choice(STAKES)
        hand_id, escrow, users = new_hand_id(), next(self.ids[Account]), [w.owner_id for w in wallets]
        wagers = [Wager(seat, wallet.pk, rules.WAGER_STAKES * stake) for seat, wallet in enumerate(wallets)]
        own = {"id": hand_id, "stake": stake, "escrow_id": escrow, "table_id": self.table.pk}
        self.rows[Account].append({"id": escrow, "kind": "escrow", "reference": hand_id})
        self.rows[Hand].append(sample.fields | own | {"dealt_at": at, "finished_at": at, "settled_at": at})
        self._post("wager", hand_id, wager_lines(escrow, wagers), at)
        chips = [cards * stake for cards in sample.result.net]
        self._post("settlement", hand_id, bill(escrow, stake, wagers, sample.result, chips), at)
        del self.balances[escrow]
        new = tuple(
            seat for seat, user in enumerate(users) if self.book.players.get(user, NEWCOMER).provisional
        )
        changes = self.book.rate(dict(enumerate(users)), sample.result.payments)
        self.rows[RatingChange] += [change._asdict() | {"hand_id": hand_id} for change in changes]

        counted = figures_by_seat(sample, stake, new)
        scopes = counting.scopes_of(counted[0][0], True, at, week=None)
        for (seat, account, wager), user, (figures, totals) in zip(wagers, users, counted, strict=True):
            for scope in scopes:
                self.totals[user, scope].append(totals)
            own = {"hand_id": hand_id, "seat": seat, "user_id": user, "account_id": account, "wager": wager}
            own |= {"stake": stake, "dealt_at": at, "balance": self.balances[account]}
            own |= {"number": len(self.totals[user, Standing.EVERY]), "provisional": seat in new}
            self.rows[Participant].append(own | figures._asdict())
        for (a, a_seat), (b, b_seat) in combinations(sorted(zip(users, range(4), strict=True)), 2):
            self.rivalries[a, b].append(rivalry(sample, a_seat, b_seat))

    def _post(self, kind: str, hand_id: str, lines: list[Line], at: datetime) -> None:
        posting = {"id": next(self.ids[Posting]), "key": f"{kind}:{hand_id}", "kind": kind}
        self.rows[Posting].append(posting | {"reference": hand_id, "created_at": at})
        for source, target, amount, memo in lines:
            self.balances[source] -= amount
            self.balances[target] += amount
            row = {"posting_id": posting["id"], "source_id": source, "target_id": target, "amount": amount}
            after = {"source_balance": self.balances[source], "target_balance": self.balances[target]}
            self.rows[Transfer].append(row | after | {"memo": memo})

    def _flush(self) -> None:
        for model in STORED:
            if rows := self.rows.pop(model, None):
                insert_rows(model, rows)


def insert_rows(model: type[models.Model], rows: list[dict[str, Any]]) -> None:
    fields = [
        field for field in model._meta.concrete_fields if field.attname in rows[0] or not field.primary_key
    ]
    columns, database = [], connections["default"]  # `connection` would look it up for every value.
    for field in fields:
        default = field.get_default()
        column = [row.get(field.attname, default) for row in rows]
        if isinstance(field, models.JSONField | models.DateTimeField):
            column = [field.get_db_prep_save(value, database) for value in column]
        columns.append(column)
    target = f"{model._meta.db_table} ({', '.join(connection.ops.quote_name(f.column) for f in fields)})"
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            marks = ", ".join(["%s"] * len(fields))
            cursor.executemany(f"INSERT INTO {target} VALUES ({marks})", list(zip(*columns, strict=True)))
        else:
            with cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for row in zip(*columns, strict=True):
                    copy.write_row(row)


def store_hands(hands: int, every: int = 10) -> None:
    """Among new players, one for each 40 hands, named "Người chơi 0" and up."""
    with transaction.atomic():
        users = [User.objects.create_user(f"Người chơi {number}") for number in range(max(5, hands // 40))]
    HandHistory(users).store(hands, every)
    if connection.vendor == "postgresql" and not connection.in_atomic_block:
        with connection.cursor() as cursor:
            cursor.execute("VACUUM ANALYZE")
