"""The chips that the boards leave out because provisional players paid them. Pure."""

from collections.abc import Collection, Sequence

from games import rules
from games.play.leavers import chips_won_from


def left_out(
    provisional: Collection[int],
    leavers: Collection[int],
    payments: Sequence[rules.Payment],
    stake: int,
    chips: Sequence[int],
) -> list[int]:
    """By seat, beyond what is left out as won from leavers. `chips` is each seat's net."""
    seats = range(len(chips))
    if not any(paid.payer in provisional for paid in payments):
        return [0] * len(chips)
    uncounted = {*provisional, *leavers}
    counted = []
    for seat in seats:
        won = chips_won_from(uncounted, seat, payments, stake, chips)
        # Short funds may have kept some of that from arriving, and what never came is no loss.
        paid_out = stake * sum(paid.cards for paid in payments if paid.payer == seat)
        counted.append(max(chips[seat] - won, -paid_out))
    # Gains count only as far as the other players really lost. The rest was passed along through them.
    lost = sum(-chips[seat] for seat in seats if seat not in uncounted and chips[seat] < 0)
    gained = sum(net for net in counted if net > 0)
    if gained > lost:
        counted = [net * lost // gained if net > 0 else net for net in counted]
    from_leavers = [chips_won_from(leavers, seat, payments, stake, chips) for seat in seats]
    return [max(0, chips[seat] - from_leavers[seat] - counted[seat]) for seat in seats]
