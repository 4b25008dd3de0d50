"""From cards or points to chips, with losses that a player cannot cover. No rake and no debt."""

from collections.abc import Sequence


def net_chips(net: Sequence[int], stake: int, wagers: Sequence[int]) -> list[int]:
    """Each seat's net in chips. A loss stops at the wager; the net winners share what is collected."""
    chips = [max(cards * stake, -held) if cards < 0 else 0 for cards, held in zip(net, wagers, strict=True)]
    collected = -sum(chips)
    winners = [seat for seat, cards in enumerate(net) if cards > 0]
    owed = sum(net[seat] for seat in winners)
    for seat in winners:
        chips[seat] = collected * net[seat] // owed
    left_over = -sum(chips)
    for seat in winners[:left_over]:
        chips[seat] += 1
    return chips
