"""Playing a hand to its end at speed. It trusts its moves; a test holds it to the rules' results."""

from collections.abc import Sequence
from dataclasses import dataclass

from games.bots.moves import (
    BOMB_PRICES,
    FOUR_PAIRS,
    LOWEST_TWO,
    Move,
    answers,
    price,
    rot,
    tally,
    top_ranks,
)
from games.bots.styles import Style
from games.rules import FROZEN_CARDS, Cards
from games.rules.cards import DECK, THREE_OF_SPADES


@dataclass(frozen=True, slots=True)
class Scene:
    """The public state of a hand. Players are numbered 0, 1... in order of play, with no empty seats."""

    turn: int
    played: Cards = 0
    pile: Move | None = None
    owner: int = 0
    passed: int = 0
    """A bit for each player."""
    chain: int = 0
    chopped: int = 0
    """Who owes the chain to the pile's owner."""
    pass_locks: bool = True
    chop_out_of_turn: bool = True


def play_out(
    scene: Scene, deal: Sequence[Cards], styles: Sequence[Style], player: int, move: Move | None
) -> list[int]:
    """Each player's net in cards, when `player` makes this move (None passes) and the styles do the rest.

    Chops of earlier tricks are left out, since no move can change them.
    """
    hands, players = list(deal), len(deal)
    sizes = [hand.bit_count() for hand in hands]
    net = [0] * players
    turn, pile, owner, passed = scene.turn, scene.pile, scene.owner, scene.passed
    live, chain, chopped = DECK ^ scene.played, scene.chain, scene.chopped
    rivals = sum(size for other, size in enumerate(sizes) if not passed >> other & 1)
    everyone = (1 << players) - 1
    while True:
        if move:
            if pile and move[0] in BOMB_PRICES:
                chain, chopped = chain + price(pile), owner
            if passed >> player & 1 or not scene.pass_locks:
                passed &= ~(1 << player) if scene.pass_locks else 0
                rivals = sum(size for other, size in enumerate(sizes) if not passed >> other & 1)
            pile, owner, turn, cards = move, player, player, move[2]
            hands[player] ^= cards
            live ^= cards
            sizes[player] -= cards.bit_count()
            rivals -= cards.bit_count()
            if not hands[player]:
                break
            choppable = move[1] >= LOWEST_TWO or move[0] in BOMB_PRICES
            if choppable and scene.chop_out_of_turn and (chop := _four_pair_chop(hands, move, owner)):
                player, move = chop
                continue
        elif player == turn:
            passed |= 1 << player
            rivals -= sizes[player]
        elif turn != owner:
            # Declining to chop out of turn leaves the turn where it was.
            turn -= 1
        if passed | 1 << owner == everyone:
            net[chopped] -= chain
            net[owner] += chain
            turn, pile, passed, chain, rivals = owner, None, 0, 0, sum(sizes)
        else:
            turn = (turn + 1) % players
            while passed >> turn & 1:
                turn = (turn + 1) % players
        player, hand, move = turn, hands[turn], None
        if pile and not (options := answers(hand, pile)):
            continue
        size, sizes[turn] = sizes[turn], 13
        fewest, sizes[turn] = min(sizes), size
        if pile:
            move = styles[turn].answer(hand, pile, options, live ^ hand, fewest, rivals - size, sizes[owner])
        else:
            move = styles[turn].lead(hand, live ^ hand, fewest, rivals - size)
    net[chopped] -= chain
    net[owner] += chain
    for loser, hand in enumerate(hands):
        if hand:
            left = (
                FROZEN_CARDS if sizes[loser] == 13 else sizes[loser] * (2 if cards == THREE_OF_SPADES else 1)
            )
            loss = left + rot(hand)
            net[loser] -= loss
            net[owner] += loss
    return net


def _four_pair_chop(hands: list[Cards], pile: Move, owner: int) -> tuple[int, Move] | None:
    """Whoever can chop out of turn is taken to do so at once."""
    for step in range(1, len(hands)):
        player = (owner + step) % len(hands)
        if hands[player].bit_count() >= 8 and top_ranks(tally(hands[player]), FOUR_PAIRS):
            for move in answers(hands[player], pile):
                if move[0] == FOUR_PAIRS:
                    return player, move
    return None
