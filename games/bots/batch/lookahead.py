"""What a move is worth in each guessed deal: play on for a while, and let the value network judge."""

from collections.abc import Sequence

import numpy as np

from games.bots.batch import choices, features, manners, network, payments
from games.bots.batch.actions import action_of
from games.bots.batch.beliefs import Worlds
from games.bots.batch.bits import Ints, count, ints
from games.bots.batch.hands import Hands
from games.bots.moves import Move
from games.bots.playout import Scene

PARTS = 256
"""Results are whole numbers of this many to a card, on the scale of đếm lá, so that their sums are exact."""


def look_ahead(
    scene: Scene, me: int, moves: Sequence[Move | None], worlds: Worlds, luck: Ints, turns: int
) -> Ints:
    """The net of player `me` for each move and world. In one world, all moves meet the same `luck`."""
    world = np.tile(np.arange(len(luck)), len(moves))
    hands = Hands.of([scene], [worlds.cards[0].tolist()]).rows(np.zeros_like(world))
    hands.number, hands.cards = np.arange(len(world)), worlds.cards[world]
    ways, luck = worlds.manners[world], luck[world]
    over = hands.play(
        np.full_like(world, me),
        ints(map(action_of, moves)).repeat(len(worlds.cards)),
        ints(move[2] if move else 0 for move in moves).repeat(len(worlds.cards)),
    )
    ended, stopped = [], []
    while True:
        if over.any():
            ended.append(hands.rows(np.flatnonzero(over)))
            hands = hands.rows(np.flatnonzero(~over))
        if not len(hands):
            break
        options, manner = hands.options(), ways[hands.number, hands.turn]
        thinking = (choices.sizes(options) > 1) & (manner != manners.GREEDY)
        if turns <= 0 and thinking.any():
            # The value network knows only the positions in which the policy has a choice.
            stopped.append(hands.rows(np.flatnonzero(thinking)))
            hands, over = hands.rows(np.flatnonzero(~thinking)), np.zeros(0, dtype=np.bool_)
            continue
        mood = luck[hands.number] + 131 * (4 * count(hands.hand) + hands.turn)
        noise = manners.WHIM[manner][options.row] * manners.GUMBEL[mood[options.row] + options.action & 4095]
        liking = manners.liking(hands, options, thinking) + noise
        picked = choices.best(
            options, np.where(thinking[options.row], liking, choices.greedy_scores(hands, options))
        )
        over = hands.play(hands.turn, options.action[picked], options.cards[picked])
        turns -= 1
    results = np.zeros(len(world))
    if ended:
        done = Hands.joined(ended)
        results[done.number] = payments.nets(done)[:, me] / scene.prices.card
    if stopped:
        rest = Hands.joined(stopped)
        values = network.values(
            network.trained(), features.for_value(rest, ways[rest.number] == manners.GREEDY)
        )
        foreseen = values[np.arange(len(rest)), me - rest.turn & 3]
        results[rest.number] = rest.net[:, me] / scene.prices.card + foreseen
    return np.rint(results * PARTS).astype(np.int64).reshape(len(moves), -1)
