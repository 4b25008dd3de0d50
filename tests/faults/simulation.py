"""One run: seat the players, inflict the faults as the hands go by, let every table finish, and look."""

import asyncio
import random
import time
from contextlib import ExitStack

import psycopg
import redis

from harness.relay import Relay
from harness.stack import Stack
from tests.faults import faults, silences
from tests.faults.evidence import WITNESS, Evidence
from tests.faults.players import Player, Table

SHAPES = [(4, 0), (2, 0), (3, 0), (4, 0), (3, 0), (2, 0), (4, 0), (3, 1)]  # people and bots
CLUB_SHARE = 8  # One table in so many is a club's, and there is always one.
PATIENCE_SECONDS = 90
PHONES = 4  # players whose line can go silent: the second at each of the first tables


def make_stack(folder, turn_seconds, durable=True):
    turn = {"TIENLEN_TURN_SECONDS": str(turn_seconds)}
    return Stack(folder, webs=len(faults.WEBS), beats=2, durable=durable, **turn)


def is_whole(stack, since):
    """Whether the clock and every web process have reached the database, and pushes have listeners."""
    try:
        fresh = [name for (name,) in stack.sql("SELECT name FROM games_pulse WHERE at > %s", since)]
        with redis.Redis.from_url(stack.redis_url) as client:
            [(_, listeners)] = client.pubsub_numsub("asgi.0.__group__everyone")
    except (psycopg.OperationalError, redis.RedisError):
        return False
    return "clock" in fresh and len(fresh) - 1 == listeners == len(stack.urls)


async def eventually(condition, seconds=PATIENCE_SECONDS):
    give_up = time.monotonic() + seconds
    while not await asyncio.to_thread(condition):
        if time.monotonic() > give_up:
            return False
        await asyncio.sleep(0.2)
    return True


class Simulation:
    def __init__(self, stack, *, seed, tables, pause, say=lambda text: None):
        self.stack, self.say = stack, say
        self.random = random.Random(seed)
        self.evidence = Evidence(int(stack.environment["TIENLEN_TURN_SECONDS"]))
        stack.kill("beat1")
        stack.sql(WITNESS)
        self.tables, self.players, self._relays = [], [], ExitStack()
        clubs = max(1, tables // CLUB_SHARE)
        shapes = [SHAPES[number % len(SHAPES)] for number in range(tables - clubs)]
        opened = stack.call("harness.seeding.open_tables", shapes)
        for _ in range(clubs):
            opened |= stack.call("harness.seeding.open_club_table", 3)
        for code, users in opened.items():
            self.tables.append(table := Table(code))
            for seat, user in enumerate(users):
                urls = stack.urls[:: -1 if seat % 2 else 1]
                is_phone = seat == 1 and len(self.tables) <= PHONES
                relays = [self._relays.enter_context(Relay(url)) for url in urls if is_phone]
                diary = self.evidence.diary
                self.players.append(Player(table, user, urls, diary, seed=seed, pause=pause, relays=relays))

    async def run(self, hands, fault_count, longest):
        async with asyncio.TaskGroup() as group:
            chores = [chore for p in self.players for chore in (p.line.stay_connected(), p.play())]
            tasks = [group.create_task(chore) for chore in chores]
            await self._torment(faults.plan(self.random, fault_count, longest), hands)
            await self._finish()
            await self._compare_states()
            for task in tasks:
                task.cancel()
        self._relays.close()
        self.evidence.diary.counts["reconnected"] = sum(p.line.connections - 1 for p in self.players)
        self.evidence.read_database(self.stack)
        return self.evidence

    async def _torment(self, rounds, hands):
        self.tables[-1].errand = "leave"
        for number, together in enumerate(rounds):
            if not await self._hands_reach(max(1, hands * number // len(rounds))):
                return
            if not any(table.errand == "dawdle" for table in self.tables):
                # So that a turn is running out when the fault comes.
                table = self.tables[number % len(self.tables)]
                table.errand = table.errand or "dawdle"
            await self._inflict(together)
        await self._hands_reach(hands)

    async def _hands_reach(self, count):
        finished = self.evidence.diary.finished
        while (so_far := len(finished)) < count:
            if not await eventually(lambda so_far=so_far: len(finished) > so_far):
                return False
        return True

    async def _inflict(self, together):
        evidence = self.evidence
        spans = await asyncio.gather(*map(self._inflict_one, together))
        healed = time.time()
        whole = await eventually(lambda: is_whole(self.stack, healed))
        seconds = time.time() - healed
        text = " + ".join(map(str, together))
        evidence.faults += together
        evidence.recoveries.append((text, seconds if whole else None))
        blackouts = [
            span
            for fault, span in zip(together, spans, strict=True)
            if fault.kind in ("postgres", "webs", "everything")
        ]
        evidence.blackouts += sorted(blackouts, key=lambda span: span[0] - span[1])[:1]
        outcome = f"whole after {seconds:.1f} s" if whole else "NOT WHOLE"
        self.say(f"{len(evidence.diary.finished)} hands, {len(evidence.faults)} faults: {text}; {outcome}")

    async def _inflict_one(self, fault):
        if fault.action != "silence":
            return await faults.inflict(fault, self.stack, [p.line for p in self.players], self.random)
        phones = [player for player in self.players if player.relays]
        phone = self.random.choice([one for one in phones if not one.table.errand] or phones)
        span = await silences.silence(phone, fault.seconds, self.random)
        self.evidence.silences.append((phone.user["id"], *span))
        return span

    async def _finish(self):
        for table in self.tables:
            table.ending = True
        await eventually(lambda: all(table.at_rest for table in self.tables), 2 * PATIENCE_SECONDS)
        self.evidence.stuck = [table.code for table in self.tables if not table.at_rest]

    async def _compare_states(self):
        """Who is online can still change under a loaded machine, so it looks up to three times."""
        evidence = self.evidence
        for _ in range(3):
            evidence.true = await asyncio.to_thread(self.stack.call, "harness.seeding.true_states")
            evidence.shown = {str(player.user["id"]): player.line.state for player in self.players}
            versions = [
                {u: s["version"] for u, s in side.items()} for side in (evidence.true, evidence.shown)
            ]
            if versions[0] == versions[1]:
                return
