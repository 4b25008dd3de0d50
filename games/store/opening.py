"""Opening a table."""

import time
from collections.abc import Mapping

from django.conf import settings
from django.db import IntegrityError, transaction
from django.utils.translation import gettext_lazy as _

from games import models, play, rules
from games.models.table import new_code, new_server_seed
from games.play import seating, staff
from games.play.table import Policy, Terms, new_table
from games.plumbing import database, pulses
from games.protocol.commands import AddBot, Level
from games.refusals import Refusal
from games.store import commands, facts, saving, writer

LISTED_STAKES = (10, 50, 100, 500, 1000, 5000)
MAX_STAKE = 1_000_000
TURN_CHOICES = (15, 30, 60)
# A web process is overloaded when commands keep waiting this long, with enough sockets to be the cause.
BUSY_LAG_SECONDS = 0.1
BUSY_SOCKETS = 400


def checked_terms(
    stake: int, size: int, turn_seconds: int | None = None, house_rules: Mapping[str, object] | None = None
) -> Terms:
    turn_seconds = turn_seconds or settings.TURN_SECONDS
    if not 1 <= stake <= MAX_STAKE:
        raise Refusal("bad_message", _("The stake must be from 1 to %(most)s chips a card."), most=MAX_STAKE)
    if not 2 <= size <= 4:
        raise Refusal("bad_message", _("A table has 2 to 4 seats."))
    if turn_seconds not in (*TURN_CHOICES, settings.TURN_SECONDS):
        raise Refusal("bad_message", _("A turn lasts 15, 30 or 60 seconds."))
    try:
        return Terms(stake, size, turn_seconds, rules.HouseRules.from_json(dict(house_rules or {})))
    except rules.BadHouseRules as error:
        raise Refusal("bad_message", str(error)) from None


def open_empty(terms: Terms, policy: Policy) -> str:
    """Returns the code. Unless the table is permanent, someone must sit in the same transaction."""
    while True:
        table = new_table(new_code(), terms, policy, new_server_seed(), time.time())
        try:
            with transaction.atomic():
                return saving.insert(table).code
        except IntegrityError:
            if not models.Table.objects.filter(code=table.code).exists():
                raise


def open_table(
    user_id: int,
    *,
    stake: int,
    size: int,
    turn_seconds: int | None = None,
    house_rules: Mapping[str, object] | None = None,
    private: bool = False,
    bot_level: Level | None = None,
) -> str:
    """Seats its maker as host, and with `bot_level`, bots in the other seats. Returns the code."""
    terms = checked_terms(stake, size, turn_seconds, house_rules)
    return commands.sitting_down(user_id, lambda: open_for(user_id, terms, Policy(private), bot_level))


def open_for(user_id: int, terms: Terms, policy: Policy, bot_level: Level | None = None) -> str:
    _check_capacity()
    with database.writing():
        code = open_empty(terms, policy)
        with writer.editing(code) as edit:
            sender = facts.sender(user_id)
            edit.run(seating.take_seat, sender, quick=policy.gathers)
            edit.run(staff.set_maintenance, facts.maintenance())
            if bot_level:
                edit.run(play.obey, sender, AddBot(bot_level, fill=True))
    return code


def _check_capacity() -> None:
    struggling = models.Pulse.objects.filter(
        at__gt=time.time() - pulses.GONE_SECONDS, lag__gt=BUSY_LAG_SECONDS, sockets__gte=BUSY_SOCKETS
    )
    if struggling.exists() or models.Table.objects.open().count() >= settings.MAX_TABLES:
        raise Refusal("busy")
