"""What a step of play needs to know from outside its table."""

from django.db import connection

from games.models import club_members
from games.models.hand import new_hand_id
from games.models.table import new_server_seed
from games.play import Sender
from games.play.dealing import DealFacts
from games.play.settling import SettlementFacts
from games.play.table import Table
from games.plumbing import database
from games.store import people
from ledger import accounts

_SENDER = f"""
    SELECT {people.PERSON}, t.code, s.claim
    FROM accounts_user u JOIN ledger_account a ON a.owner_id = u.id
        LEFT JOIN games_seat s ON s.user_id = u.id AND NOT s."left"
        LEFT JOIN games_table t ON t.id = s.table_id
    WHERE u.id = %s
"""
# Keeps them from becoming a bot account meanwhile. A new seat's key takes this lock too, but later.
_AS_THEY_ARE = " FOR KEY SHARE OF u"


def sender(user_id: int, server: str = "", club: int | None = None) -> Sender:
    """`club` is that of the table at which they are about to act."""
    lock = _AS_THEY_ARE if connection.vendor == "postgresql" else ""
    [row] = database.select(_SENDER + lock, [user_id])
    seated_at, claim_at = (None, row.code) if row.claim else (row.code, None)
    own_club = club if club and club_members.includes(club, user_id) else None
    return Sender(user_id, people.person(user_id, row), seated_at, claim_at, server, club=own_club)


def maintenance() -> str | None:
    """The notice, or None if the switch is off."""
    found = database.run("SELECT notice FROM games_site WHERE maintenance")
    return str(found[0][0]) if found else None


def locked_balances(table: Table) -> dict[int, int]:
    """By user id. The house can always pay, so only the posting locks it."""
    owners = {seat.person.account_id: seat.person.id for seat in table.people_and_claims if seat.person}
    return {owners[account_id]: chips for account_id, chips in accounts.lock_balances(owners).items()}


def for_deal(table: Table, long_outage_at: float) -> DealFacts:
    return DealFacts(new_hand_id(), new_server_seed(), locked_balances(table), accounts.HOUSE, long_outage_at)


def for_settlement(table: Table) -> SettlementFacts:
    return SettlementFacts(locked_balances(table), new_hand_id())
