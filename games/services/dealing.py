"""Dealing a hand: the committed fair deal, and the wagers moved to escrow in the same transaction."""

from django.utils import timezone

from games import rules
from games.models import Hand, Phase, Player, Seat, Site
from games.models.hand import new_hand_id
from games.models.table import new_server_seed
from games.services import turns
from games.services.room import Room
from ledger import accounts, postings


def ready_seats(room: Room) -> list[Seat]:
    """Who would be dealt in now: at least two, and not bots alone."""
    ready = [seat for seat in room.taken if seat.ready or seat.bot]
    return ready if len(ready) >= 2 and any(seat.ready for seat in ready) else []


def is_wanted(room: Room) -> bool:
    seats = ready_seats(room)
    return bool(seats) and (room.table.starting or len(seats) == len(room.taken))


def deal_if_ready(room: Room) -> None:
    table = room.table
    wanted, started, table.starting = is_wanted(room), table.starting, False
    if not wanted or Site.load().maintenance:
        return
    seats = ready_seats(room)
    balances = accounts.lock_balances({_account_id(seat) for seat in seats})
    wagers = {seat.number: _wager(seat, balances, table.stake) for seat in seats}
    for seat in seats:
        if wagers[seat.number] < rules.MIN_STAKES * table.stake:
            seat.ready, seat.seed = False, ""
            room.announce("insufficient_funds", seat)
            room.read_balances()
    funded = ready_seats(room)
    if funded and (started or funded == seats):
        seats = funded
        _deal(room, seats, wagers)
        for seat in seats:
            if seat.user_id:
                room.balances[seat.user_id] = balances[_account_id(seat)] - wagers[seat.number]


def _account_id(seat: Seat) -> int:
    return seat.user.wallet.pk if seat.user else accounts.house_id()


def _wager(seat: Seat, balances: dict[int, int], stake: int) -> int:
    return rules.WAGER_STAKES * stake if seat.bot else rules.wager(balances[_account_id(seat)], stake)


def _last_winner(room: Room, seats: list[Seat]) -> int | None:
    winner = room.hand.result["winner"] if room.hand and room.hand.result else None
    return next((seat.number for seat in seats if seat.number == winner and room.player_of(seat)), None)


def _deal(room: Room, seats: list[Seat], wagers: dict[int, int]) -> None:
    table = room.table
    house_rules = rules.HouseRules.from_json(table.house_rules)
    seeds = [seat.seed if seat else "" for seat in room.seats]
    deal = rules.fair_deal(bytes.fromhex(table.server_seed), seeds, [seat.number for seat in seats])
    lead = rules.first_lead(deal, house_rules, opening=table.opening, last_winner=_last_winner(room, seats))

    hand_id = new_hand_id()
    escrow = accounts.open_escrow(hand_id)
    lines = [postings.Line(_account_id(seat), escrow, wagers[seat.number], "wager") for seat in seats]
    postings.post(f"wager:{hand_id}", "wager", lines, reference=hand_id)
    hand = Hand.objects.create(
        id=hand_id,
        table=table,
        stake=table.stake,
        house_rules=table.house_rules,
        opening=table.opening,
        private=table.private,
        ranked=not table.private and not any(seat.bot for seat in seats),
        escrow_id=escrow,
        server_seed=table.server_seed,
        commitment=table.commitment,
        seeds=seeds,
        deal=[None if cards is None else rules.format_cards(cards) for cards in deal.hands],
        lead=lead,
        dealt_at=timezone.now(),
    )
    players = Player.objects.bulk_create(
        Player(
            hand=hand,
            seat=s.number,
            user=s.user,
            bot=s.bot,
            account_id=_account_id(s),
            wager=wagers[s.number],
            stake=hand.stake,
            dealt_at=hand.dealt_at,
        )
        for s in seats
    )

    position = rules.Position.start(deal.hands, lead, opening=table.opening, rules=house_rules)
    room.set_hand(hand, players, position)
    table.phase, table.opening, table.notice = Phase.PLAYING, False, None
    table.server_seed = new_server_seed()
    clear_ready(room)
    turns.begin_turn(room, position)


def clear_ready(room: Room) -> None:
    for seat in room.taken:
        seat.ready, seat.seed, seat.ready_by = False, "", None
