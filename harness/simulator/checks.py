"""What must hold of a table after every step. The numbers are the rules' own, not read from the code."""

import re
from functools import lru_cache

import msgspec

from games import rules
from games.play import snapshots
from games.play.table import Phase

_CARDS = re.compile(rb'"((?:(?:10|[2-9JQKA])[SCDH] ?)+)"')
_encode = msgspec.json.Encoder().encode


class Violation(Exception):
    pass


def require(condition, fault):
    if not condition:
        raise Violation(fault)


def after_commit(world, table, changed):
    _chips_are_conserved(world)
    _seats_are_sound(world, table)
    _line_is_sound(table)
    _pace_is_sound(table)
    _nobody_waits_alone(table)
    _sheet_adds_up(world, table)
    if changed:  # The same table gives the same views.
        _no_view_holds_a_secret(world, table)
    _nothing_is_stuck(world, table)


def _chips_are_conserved(world):
    wallets = [user.wallet for user in world.users.values()]
    require(min(wallets) >= 0, "a wallet is below zero")
    require(
        sum(wallets) + sum(world.escrows.values()) + world.house == world.issued, "chips were made or lost"
    )
    in_hand = {table.hand.id for table in world.tables.values() if table.in_hand}
    require(in_hand == world.escrows.keys(), "wagers are held for a hand that no table has")


def _seats_are_sound(world, table):
    present = [] if table.roster or table.ladder else table.staying
    require(not (table.roster and table.line), "someone waits in line at an event's table")
    require(len(table.seats) == table.terms.size, "the seats are not the table's size")
    require(
        table.host in [seat.number for seat in present] or (table.host is None and not present), "no host"
    )
    for claim in table.claims:
        bot = table.seats[claim.number]
        require(bot and bot.bot and table.has_wager(bot), "a claim is on no bot in a hand")
    if table.in_hand:
        for participant in table.hand.dealt_in:
            seat = table.seats[participant.seat]
            require(seat and seat.user_id == participant.user_id, "a player in the hand lost the seat")
    require(
        table.people or table.policy.permanent or table.roster or table.phase is Phase.CLOSED,
        "an empty table is open",
    )


def _line_is_sound(table):
    here = [seat.user_id for seat in table.people_and_claims]
    require(len(here) == len(set(here)), "someone is at a table twice")
    size = min(table.terms.size, (table.next_terms or table).terms.size)
    is_open = table.phase is Phase.CLOSED or (
        None in table.seats[:size] and not (table.set_aside or table.closing)
    )
    require(not (table.line and is_open), "someone waits in line for nothing")
    guests = [seat for seat in table.people_and_claims if seat.person.guest]
    require(not (guests and table.terms.stake), "a guest is at a table for chips")
    programs = [seat for seat in table.people_and_claims if seat.person.program]
    require(table.terms.programs or not programs, "a program is where none is allowed")
    require(not any(seat.quick for seat in programs), "Play now has seated a program")
    if (hand := table.hand) and any(participant.program for participant in hand.dealt_in):
        require(not (hand.terms.rated or hand.terms.ranked), "a hand with a program counts")


def is_alone_with_bots(table):
    return len(table.people_and_claims) == 1 and any(seat.bot for seat in table.taken) and not table.roster


def _pace_is_sound(table):
    require(is_alone_with_bots(table) or not (table.fast or table.untimed), "a pace outlasts being alone")
    is_friendly = table.policy.private and not (table.terms.stake or table.roster)
    require(table.terms.turn_seconds or is_friendly, "a table that needs a clock has none")


def _nobody_waits_alone(table):
    seat = table.taken[0] if len(table.taken) == 1 else None
    wants = seat and seat.takes_bots and not seat.by_token and table.phase is Phase.WAITING
    may = table.terms.stake <= 100 and not (table.maintenance or table.set_aside or table.next_terms)
    require((table.bots_at is not None) == bool(wants and may), "bots are wrongly awaited, or not at all")
    if table.bots_at is not None and seat.online:
        require(table.due_at is not None and table.due_at <= table.bots_at, "the clock will miss the bots")


def _sheet_adds_up(world, table):
    sheet = table.sheet
    totals = {total.name: total.net for total in sheet.totals}
    require(
        totals == (dict(world.sheets[sheet.id]) if sheet.id else {}), "the sheet is not the sum of its hands"
    )
    if sheet.id in world.finished_sheets:
        require(sheet.over and sheet.hands == world.finished_sheets[sheet.id], "a sheet ran past its end")
    elif sheet.over:
        world.finished_sheets[sheet.id] = sheet.hands


@lru_cache(maxsize=100_000)
def _cards(text):
    return rules.parse_cards(text.decode())


def _no_view_holds_a_secret(world, table):
    """Reads the frames as they would be sent, so a leak by any field counts."""
    snapshot, hand = snapshots.take(table), table.hand
    live = hand is not None and hand.result is None
    secrets = [table.server_seed, *(seat.seed for seat in table.people if seat.seed)]
    if live and not hand.voided:
        secrets += (hand.server_seed, *filter(None, hand.seeds))
    viewers = {0: None} | {seat.user_id: table.participant(seat) for seat in (*table.people, *table.line[:1])}
    frames = {user_id: _encode(snapshot.state_for(user_id, world.now)) for user_id in viewers}
    everything = b"".join(frames.values()).decode()
    require(not any(secret in everything for secret in secrets), "a view holds a seed")
    for user_id, participant in viewers.items():
        frame = frames[user_id]
        if live:
            played = sum(cards or 0 for cards in hand.deal.hands) ^ sum(hand.position.hands)
            known = played | (hand.position.hands[participant.seat] if participant else 0)
            require(
                not any(_cards(text) & ~known for text in _CARDS.findall(frame)), "a view holds a hidden card"
            )


def _nothing_is_stuck(world, table):
    """Whatever waits has a time by which the clock will end the wait."""
    limits = []
    if table.set_aside:
        limits.append(60)
    elif table.ladder and table.phase is not Phase.SETTLING:
        limits += _waits_of_a_match(table)
    elif table.phase is Phase.PLAYING:
        mover = table.hand.position.turn
        if table.terms.turn_seconds:
            limits.append(1800 if table.untimed else table.terms.turn_seconds)
        elif mover is None or table.seats[mover].bot:
            limits.append(5)
        elif not table.seats[mover].online:
            limits.append(120)
        if table.untimed and not table.people[0].online:
            limits.append(120)
        require(mover is None or not table.seats[mover].left, "a leaver's turn is waited for")
    elif table.phase is Phase.SETTLING:
        limits.append(1)
    elif table.phase is Phase.WAITING and table.roster:
        if table.sheet.over or table.roster.time_up:
            limits.append(5)
        elif not table.maintenance:
            limits.append(max(0, table.roster.ends_at - world.now))
            there = [s for s in table.people if s.online and not s.absent]
            limits.append(20 if len(there) > 1 else 120)
    elif table.phase is Phase.WAITING:
        require(not any(seat.left or seat.leaving for seat in table.people), "a leaver is kept")
        ready = [seat.ready and seat.online for seat in table.people]
        if any(not seat.online for seat in table.people_and_claims):
            limits.append(1800 if table.policy.private else 60)
        if table.next_terms:
            limits.append(5)
        elif any(ready) and len(table.taken) > 1 and not table.maintenance:
            limits += [5] if all(ready) else [60] if _someone_is_hurried(table) else []
    if limits:
        require(table.due_at is not None and table.due_at <= world.now + min(limits), "a table is stuck")


def _someone_is_hurried(table):
    """Programs alone do not hurry a host."""
    ready = [seat for seat in table.people if seat.ready and seat.online]
    unready = [seat.number for seat in table.people if seat not in ready]
    return not (table.policy.private or (unready == [table.host] and all(seat.program for seat in ready)))


def _waits_of_a_match(table):
    """It waits for its player without end, and for nothing else."""
    if table.phase is Phase.CLOSED:
        return []
    [player] = table.people
    require(player.user_id == table.ladder.player and len(table.taken) == 4, "a match has other players")
    if table.sheet.over:
        return [120]
    if player.left or not player.online:
        return [] if player.left else [60]
    return [5] if table.phase is Phase.PLAYING and table.hand.position.turn != player.number else []
