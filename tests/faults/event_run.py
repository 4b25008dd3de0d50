"""An event on the stack, with no-shows, and with faults as each round ends and as the next is seated."""

import asyncio
import time
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field

import psycopg

from harness.entrants import Entrant
from tests.faults import faults

PATIENCE_SECONDS = 180
AT_THE_TURN = [
    ("kill", "worker0", ("worker0",)),
    ("double", "beat1", ("beat1",)),
    ("kill", "redis", ("redis",)),
    ("kill", "postgres", ("postgres",)),
    ("kill", "everything", faults.EVERYTHING),
    ("kill", "beat0", ("beat0",)),
    ("freeze", "worker0", ("worker0",)),
]
PROGRESS = """
    SELECT e.phase, e.round, count(DISTINCT p.table_id) FILTER (WHERE NOT p.done)
    FROM games_event e JOIN games_entrant n ON n.event_id = e.id
        LEFT JOIN games_pairing p ON p.entrant_id = n.id
    WHERE e.id = %s GROUP BY e.id
"""
PAIRINGS = """
    SELECT p.round, n.user_id, p.table_id, p.hands, p.forfeited
    FROM games_pairing p JOIN games_entrant n ON n.id = p.entrant_id WHERE n.event_id = %s
"""
# It brings the first deal forward at a table where everyone is ready but one user.
DEAL_WITHOUT = """
    UPDATE games_table SET deal_at = %s, due_at = %s, version = version + 1, seating_version = version + 1
    WHERE deal_at > %s AND hand_id IS NULL AND id IN (
        SELECT table_id FROM games_seat GROUP BY table_id HAVING bool_and(ready <> (user_id = %s)))
        AND id IN (SELECT table_id FROM games_seat WHERE user_id = %s)
    RETURNING id
"""
TABLES = "SELECT id FROM games_table WHERE roster->>'event' = %s"
LOGS = "SELECT id, log FROM games_hand WHERE stake = 0"


@dataclass
class Outcome:
    rounds: int
    faults: list = field(default_factory=list)
    progress: tuple = ()
    no_shows: set = field(default_factory=set)
    pairings: list = field(default_factory=list)  # (round, user, table, hands played, scored as missed)
    tables: set = field(default_factory=set)
    acknowledged: list = field(default_factory=list)
    stored: Counter = field(default_factory=Counter)
    audit: int | None = None

    def breaches(self):
        if self.progress[:2] != ("over", self.rounds):
            yield f"The event stands at {self.progress}."
        if self.tables != {pairing[2] for pairing in self.pairings}:
            yield "A round was opened twice."
        came = Counter(table for _, user, table, *_ in self.pairings if user not in self.no_shows)
        for number, user, table, *had in self.pairings:
            # One who finds nobody to play against has missed nothing.
            due = [0, True] if user in self.no_shows else [int(came[table] > 1), False]
            if had != due or (user in self.no_shows and number > 1):
                yield f"User {user} played {had[0]} hands in round {number}, and missed it: {had[1]}."
        yield from (
            f"{move} is stored {self.stored[move]} times."
            for move in self.acknowledged
            if self.stored[move] != 1
        )
        if self.audit != 0:
            yield "The audit fails."


async def _reach(stack, event_id, condition):
    give_up = time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < give_up:
        with suppress(psycopg.OperationalError):
            [progress] = await asyncio.to_thread(stack.sql, PROGRESS, event_id)
            if progress[0] == "over" or condition(*progress[1:]):
                break
        await asyncio.sleep(0.03)
    return progress


async def _stop_waiting_for(stack, user_id):
    while True:
        await asyncio.sleep(0.5)
        with suppress(psycopg.OperationalError):
            now = time.time()
            if await asyncio.to_thread(stack.sql, DEAL_WITHOUT, now, now, now, user_id, user_id):
                return


async def play(stack, random, *, people, rounds, hurried=False):
    """With `hurried`, a table's wait for a no-show ends as soon as the others there are ready."""
    terms = {"rounds": rounds, "hands": 1, "minutes": 30, "turn_seconds": 4}
    event_id, code, users = stack.call("harness.seeding.open_event", people, terms)
    absent = 1 + people // 10
    outcome = Outcome(rounds, no_shows={user["id"] for user in users[:absent]})
    entrants = [Entrant(stack.urls, user, pause=0.03) for user in users[absent:]]

    async def inflict():
        kind = AT_THE_TURN[len(outcome.faults) % len(AT_THE_TURN)]
        outcome.faults.append(faults.Fault(*kind, random.uniform(0, 0.05), random.uniform(0.1, 2)))
        await faults.inflict(outcome.faults[-1], stack, [], random)

    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(entrant.take_part()) for entrant in entrants]
        await asyncio.to_thread(stack.call, "harness.seeding.start_event", event_id)
        if hurried:
            tasks += [group.create_task(_stop_waiting_for(stack, user_id)) for user_id in outcome.no_shows]
        for number in range(1, rounds):
            await _reach(stack, event_id, lambda now, tables, number=number: now > number or not tables)
            await inflict()
            await _reach(stack, event_id, lambda now, _tables, number=number: now > number)
            await inflict()
        outcome.progress = await _reach(stack, event_id, lambda *_: False)
        for task in tasks:
            task.cancel()
    outcome.pairings, outcome.tables = (
        stack.sql(PAIRINGS, event_id),
        {pk for (pk,) in stack.sql(TABLES, code)},
    )
    outcome.acknowledged = [move for entrant in entrants for move in entrant.acknowledged]
    outcome.stored = Counter((hand_id, *entry) for hand_id, log in stack.sql(LOGS) for entry in log)
    outcome.audit = stack.manage("audit_ledger").returncode
    return outcome
