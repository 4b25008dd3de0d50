"""Recomputes the books from the transfers. Each check is one statement, so play may go on meanwhile."""

from collections.abc import Iterator

from django.db import connection

from ledger import guards

SIDES = """
    SELECT id, source_id AS account, -amount AS change, source_balance AS recorded FROM ledger_transfer
    UNION ALL SELECT id, target_id, amount, target_balance FROM ledger_transfer
"""
UNDONE = """
    SELECT p.id AS reversal, reverses_id AS original, target_id AS giver, source_id AS taker,
        SUM(amount) AS total
    FROM ledger_posting p JOIN ledger_transfer ON posting_id = p.id WHERE p.kind = 'reversal'
    GROUP BY p.id, reverses_id, target_id, source_id
"""

CHECKS = {
    "Account {} ({}) holds {} chips, but its transfers add up to {}.": f"""
        SELECT id, kind, balance, COALESCE(total, 0) FROM ledger_account
        LEFT JOIN (SELECT account, SUM(change) AS total FROM ({SIDES}) AS sides GROUP BY account) AS totals
            ON account = id
        WHERE balance <> COALESCE(total, 0) ORDER BY id
    """,
    "All balances add up to {}, not to zero.": """
        SELECT total FROM (SELECT SUM(balance) AS total FROM ledger_account) AS books WHERE total <> 0
    """,
    "Account {} ({}) is overdrawn: {}.": """
        SELECT id, kind, balance FROM ledger_account WHERE balance < 0 AND kind NOT IN ('mint', 'house')
    """,
    "Transfer {} leaves account {} at {}, but the line before it and its amount make {}.": f"""
        SELECT id, account, recorded, expected FROM (
            SELECT id, account, recorded,
                change + COALESCE(LAG(recorded) OVER (PARTITION BY account ORDER BY id), 0) AS expected
            FROM ({SIDES}) AS sides
        ) AS chain WHERE recorded <> expected ORDER BY id
    """,
    # A reversal may leave a pair of accounts out, but undoes all that went between those that it has.
    "Posting {} does not mirror posting {}, which it reverses.": f"""
        SELECT DISTINCT reversal, original FROM ({UNDONE}) AS undone
        LEFT JOIN (
            SELECT posting_id, source_id, target_id, SUM(amount) AS total FROM ledger_transfer
            WHERE posting_id IN (SELECT reverses_id FROM ledger_posting WHERE kind = 'reversal')
            GROUP BY posting_id, source_id, target_id
        ) AS done ON posting_id = original AND source_id = giver AND target_id = taker
        WHERE undone.total <> COALESCE(done.total, 0) ORDER BY reversal
    """,
    "What posting {} moved from account {} to account {} is reversed {} times.": f"""
        SELECT original, giver, taker, COUNT(*) FROM ({UNDONE}) AS undone
        GROUP BY original, giver, taker HAVING COUNT(*) > 1 ORDER BY original, giver, taker
    """,
}


def problems() -> Iterator[str]:
    """One line for each thing that is wrong; nothing if the books are whole."""
    for name in guards.missing(connection):
        yield f"The database's guard {name} is missing or switched off."
    for message, query in CHECKS.items():
        with connection.cursor() as cursor:
            cursor.execute(query)
            rows = cursor.fetchall()
        for row in rows:
            yield message.format(*row)
