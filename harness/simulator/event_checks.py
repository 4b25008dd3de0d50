"""What must hold for each deal, move and finished hand that a step reports."""

from math import inf

from games import rules
from games.play import events
from harness.simulator.checks import require


def of_event(world, before, table, event):
    if isinstance(event, events.HandDealt):
        _dealt_by_the_rules(world, before, event.hand)
    elif isinstance(event, events.MoveMade):
        action = event.hand.log[-1]
        if event.hand.log is table.hand.log:
            _last_call_is_kept(world, before, table, event.hand)
        _move_keeps_the_house_rules(event.hand)
        require(not (table.ladder and action.timed_out), "the clock moved for a player on the ladder")
        if action.timed_out:
            _had_their_time(world, before, table, event.hand)
        if table.roster:
            mover = table.code, event.hand.participants[action.seat].user_id
            world.missed[mover] = world.missed[mover] + 1 if action.timed_out else 0
    elif isinstance(event, events.HandFinished) and not event.hand.damaged:
        require(len(event.hand.seconds) == len(event.hand.log), "an action has no time")
        if event.hand.result and not event.hand.terms.house_rules.side_payments:
            reasons = {payment.reason for payment in event.hand.result.payments}
            require(reasons <= {"cards_left", "place", "instant_win"}, "a side payment is billed")


def _last_call_is_kept(world, before, table, hand):
    """`hand` is as the step's last move left it."""
    if hand.position.last_call and world.now < table.piled_at + 5:
        usable = any(hand.position.legal_plays(seat) for seat in hand.position.playing)
        require(
            table.last_call == (usable or not (before.fast or before.ladder)),
            "a last call is wrongly skipped or kept",
        )
        world.counts["last calls skipped"] += not table.last_call


def _move_keeps_the_house_rules(hand):
    house_rules, position, action = hand.terms.house_rules, hand.position, hand.log[-1]
    left = rules.format_cards(position.hands[action.seat]).split()
    require(house_rules.finish_on_two or {card[0] for card in left} != {"2"}, "someone is left with only 2s")
    if not house_rules.quad_chops_pair:
        sizes = [played.play.size for played in position.trick]
        require(sizes[-2:] != [2, 4], "a quad has beaten a pair")
    if house_rules.first_lead == "lowest" and position.step == 1 and not action.timed_out:
        dealt = sum(filter(None, hand.deal.hands))
        require(rules.parse_cards(action.text) & dealt & -dealt, "the lowest card did not open the hand")


def _dealt_by_the_rules(world, before, hand):
    people = [participant for participant in hand.dealt_in if participant.user_id]
    stake = hand.terms.stake
    require(people and len(hand.dealt_in) >= 2, "too few were dealt in")
    require(world.maintenance is None and not before.closing, "a hand was dealt against staff's order")
    require(len(people) == len(hand.dealt_in) or stake <= 100, "a bot plays above its limit")
    require(hand.commitment == before.commitment, "the deal is not the committed one")
    require(hand.server_seed not in world.known_seeds, "a seed outlasted a long outage")
    playing = [participant.seat for participant in hand.dealt_in]
    fair = rules.fair_deal(bytes.fromhex(hand.server_seed), hand.seeds, playing)
    require(hand.deal.hands == (before.policy.next_deal or fair).hands, "the deal is not fair")
    if before.policy.club:
        terms, members = world.club.told[before.code]
        require(before.terms == terms, "a hand was not dealt on its club's terms")
        require(members >= {one.user_id for one in people}, "someone outside the club was dealt in")
        require(hand.terms.private and not (hand.terms.rated or hand.terms.ranked), "a club's hand is public")
        world.counts["dealt in a club"] += 1
    if before.roster:
        world.last_dealt[before.code] = {participant.user_id for participant in people}
        there = {seat.user_id for seat in before.people if seat.online and not seat.absent}
        require(there <= world.last_dealt[before.code], "an entrant who was there was not dealt in")
        world.counts["deals without an entrant"] += len(people) < len(before.people)
    for participant in people:
        user = world.users[participant.user_id]
        require(user.server and user.at == before.code, "someone was dealt in while offline")
        if before.roster:
            require(not before.seat_of(user.id).absent, "someone was dealt in while absent")
            require(user.id in before.roster.entrants, "someone was dealt in uninvited")
            require(not before.roster.time_up, "a hand was dealt after the round's time")
        else:
            require(user.consent == (before.code, before.terms), "someone was dealt in without asking")
        require(not user.suspended, "someone was dealt in while suspended")
        least, most = (26, 200) if hand.terms.house_rules.scoring == "cards" else (4, 60)
        require(least * stake <= participant.wager == min(user.wallet, most * stake), "a wager is wrong")
        seats = [table.seat_of(user.id) for table in world.tables.values()]
        require(sum(not seat.left for seat in seats if seat) == 1, "someone plays at two tables")


def _had_their_time(world, before, table, hand):
    def gone(seat):
        user = world.users[seat.user_id]
        away = not (user.server and user.at == table.code) and seat.offline_since is not None
        return seat.left or (away and world.now >= max(seat.offline_since, world.resumed_at) + 120)

    first_of_step = hand.position.step == before.hand.position.step + 1
    waited = world.now - max(before.moved_at, world.resumed_at) if first_of_step else 0
    still_in = before.hand.position.in_hand if first_of_step else hand.position.in_hand
    players = [seat for seat in table.people if table.participant(seat) and still_in(seat.number)]
    mover = table.seats[hand.log[-1].seat]
    if table.roster and world.missed[table.code, mover.user_id] >= 2:
        return
    allowed = 1800 if before.untimed else table.terms.turn_seconds
    if not table.terms.turn_seconds:
        allowed = 120 if gone(mover) else inf
        world.counts["time-outs with no clock"] += 1
    require(
        mover.left or waited >= allowed - 1e-3 or all(map(gone, players)),
        "someone was timed out early",
    )
