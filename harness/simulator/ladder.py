"""The ladder: players begin matches, walk away from them, and come back."""

from games.play import rungs, staff
from games.play.events import VoidOrder
from games.play.kinds import solo
from games.play.people import seating
from games.play.policy import Policy
from games.play.sheet import Sheet
from games.play.table import NO_CLOCK, Terms
from harness.simulator import people
from harness.simulator.checks import require

HANDS = 2  # so that a short run sees matches end


def _tables(world):
    return [table for table in world.tables.values() if table.ladder]


def climb(world):
    """There is one match at a time, so that parked tables do not crowd the others out."""
    if not (tables := _tables(world)):
        _begin(world, world.chance.choice(list(world.users.values())))
    elif not tables[0].staying:
        _come_back(world, tables[0])
    elif world.chance.random() < 0.1:
        people.leave(world, world.users[tables[0].ladder.player])


def _begin(world, user):
    if world.held_by(user)[0]:
        return
    people.vanish(world, user)
    match = rungs.Match(world.chance.randint(1, rungs.TOP), user.id)
    code = world.open(Terms(0, 4, NO_CLOCK, programs=user.program), Policy(private=True))
    world.tables[code] = world.tables[code].but(ladder=match, sheet=Sheet(target=HANDS))
    if world.change(code, _seat_everyone, world.sender(user)):
        del world.tables[code]
        return
    world.change(code, staff.set_maintenance, world.maintenance)
    people.connect(world, user, code)


def _seat_everyone(table, now, sender):
    table = seating.take_seat(table, now, sender, solo.PLAYER_SEAT)
    return solo.seat_bots(table, now, rungs.OPPONENTS[table.ladder.rung])


def _come_back(world, table):
    user = world.users[table.ladder.player]
    if world.held_by(user)[0]:
        return
    people.vanish(world, user)
    if table.code not in world.tables:  # They were still looking at the podium, and going closed the table.
        require(table.sheet.over or table.closing, "a match that was not over closed")
        return
    if world.change(table.code, seating.take_seat, world.sender(user)) is None and table.code in world.tables:
        after = world.tables[table.code]
        kept = [(one.hand and (one.hand.id, one.hand.log), one.server_seed) for one in (table, after)]
        require(kept[0] == kept[1], "leaving a match changed its cards")
        world.counts["matches resumed"] += 1
        people.connect(world, user, table.code)


def end_parked_matches(world):
    """They would wait for ever, so staff close them."""
    for table in _tables(world):
        require(table.closed_at is not None and table.due_at is None, "a match that was left is not at rest")
        world.change(table.code, staff.close, "why")
        if table.in_hand:
            world.change(table.code, staff.void_hand, table.hand.id, VoidOrder(1, "why"))
