"""Opening a table, and finding one for a player who just wants to play."""

import time
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.db import IntegrityError, transaction
from django.db.models import Count, F, Q
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games import bots, rules
from games.models import BOT_STAKE_LIMIT, Pulse, Table
from games.services import database, hosting, outages, seating, writer
from games.services.errors import Refusal
from ledger import accounts

LISTED_STAKES = (10, 50, 100, 500, 1000, 5000)
MAX_STAKE = 1_000_000
TURN_CHOICES = (15, 30, 60)
# A web process is overloaded when commands keep waiting this long, with enough sockets to be the cause.
BUSY_LAG_SECONDS = 0.1
BUSY_SOCKETS = 400


def check_terms(stake: int, size: int, turn_seconds: int) -> None:
    if not 1 <= stake <= MAX_STAKE:
        raise Refusal("bad_message", _("The stake must be from 1 to %(most)s chips a card."), most=MAX_STAKE)
    if not 2 <= size <= 4:
        raise Refusal("bad_message", _("A table has 2 to 4 seats."))
    if turn_seconds not in (*TURN_CHOICES, settings.TURN_SECONDS):
        raise Refusal("bad_message", _("A turn lasts 15, 30 or 60 seconds."))


def create(
    stake: int, size: int, turn_seconds: int | None, house_rules: Mapping[str, Any] | None, **flags: bool
) -> Table:
    turn_seconds = turn_seconds or settings.TURN_SECONDS
    check_terms(stake, size, turn_seconds)
    try:
        differences = rules.HouseRules.from_json(dict(house_rules or {})).to_json()
    except rules.BadHouseRules as error:
        raise Refusal("bad_message", str(error)) from None
    while True:
        table = Table(stake=stake, size=size, turn_seconds=turn_seconds, house_rules=differences, **flags)
        try:
            with transaction.atomic():
                table.save()
        except IntegrityError:
            if not Table.objects.filter(code=table.code).exists():
                raise
        else:
            return table


def open_table(
    user: User,
    *,
    stake: int,
    size: int,
    turn_seconds: int | None = None,
    house_rules: Mapping[str, Any] | None = None,
    private: bool = False,
    bot_level: str = "",
) -> Table:
    """Seats its maker as host, and with `bot_level`, bots in the other seats."""
    _check_capacity()
    with database.writing():
        table = create(stake, size, turn_seconds, house_rules, private=private)
        with writer.editing(table.code) as room:
            seating.take_seat(room, user.pk)
            if bot_level:
                hosting.seat_bots(room, bot_level, fill=True)
    return table


def _check_capacity() -> None:
    struggling = Pulse.objects.filter(
        at__gt=time.time() - outages.GONE_SECONDS, lag__gt=BUSY_LAG_SECONDS, sockets__gte=BUSY_SOCKETS
    )
    if struggling.exists() or Table.objects.open().count() >= settings.MAX_TABLES:
        raise Refusal("busy")


def easy_stake(balance: int) -> int:
    """The highest listed stake that bots may join and at which the wallet covers a whole wager."""
    most = min(BOT_STAKE_LIMIT, balance // rules.WAGER_STAKES)
    return max((stake for stake in LISTED_STAKES if stake <= most), default=LISTED_STAKES[0])


def quick_play(user: User) -> Table:
    """The player's own table, else the fullest default table that they can afford, else a new one."""
    if code := seating.table_of(user.pk):
        return Table.objects.get(code=code)
    balance = accounts.balance(user.pk)
    candidates = (
        Table.objects.open()
        .filter(private=False, closing=False, house_rules={}, turn_seconds=settings.TURN_SECONDS)
        .filter(stake__lte=balance // rules.MIN_STAKES)
        .annotate(
            people=Count("seats__user"),
            present=Count("seats", filter=Q(seats__left=False, seats__server__gt="")),
            comfortable=Q(stake__lte=balance // rules.WAGER_STAKES),
        )
        .filter(people__lt=F("size"))
        .order_by("-comfortable", "-present", "-people", "stake", "pk")
    )
    for table in candidates[:5]:
        with suppress(Refusal):
            seating.sit(table.code, user.pk)
            return table
    return open_table(user, stake=easy_stake(balance), size=4)


def play_with_bots(user: User, level: str = "normal", stake: int | None = None) -> Table:
    if level not in bots.LEVELS:
        raise Refusal("bad_message", _("A bot is easy, normal or hard."))
    stake = stake or easy_stake(accounts.balance(user.pk))
    return open_table(user, stake=stake, size=4, private=True, bot_level=level)
