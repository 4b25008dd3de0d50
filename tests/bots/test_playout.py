"""The fast engine is a second copy of the rules, so these tests tie it to the first."""

from dataclasses import replace
from random import Random

from games.bots.levels import PLANNERS
from games.bots.moments import answers_now, moment_of, scene_of
from games.bots.moves import answers, leads, move_of
from games.bots.playout import Scene, play_out
from games.bots.prices import PRICES
from games.bots.styles import Greedy
from games.bots.view import View, position_of
from games.rules import PASS, SCORINGS, Kind, format_cards, parse_cards, plays_in
from games.rules.money import nets
from tests.bots.hands import BOMBS, every_scoring, random_start, random_steps


def names(moves):
    return {(shape, top >> 2) for shape, top, _ in moves}


def test_the_moves_found_are_the_rules_plays_but_for_suits():
    for seed in range(150):
        hand, other = [cards for cards in random_start(seed).deal if cards][:2]
        for pile in [None, *plays_in(other)]:
            legal = {move_of(play.cards) for play in plays_in(hand, pile)}
            found = answers(hand, move_of(pile.cards)) if pile else leads(hand)
            assert set(found) <= legal
            assert names(found) == names(legal)


@every_scoring
def test_rot_is_priced_as_the_rules_price_it(scoring):
    random, rules = Random(1), SCORINGS[scoring]
    for _ in range(1500):
        low = 4 * random.randrange(8)
        hand = sum(1 << card for card in random.sample(range(low, low + 24), 13))
        assert PRICES[scoring].rot(hand) == sum(rules.prices[item] for item in rules.rotten_items(hand))


def finish_by_the_rules(record, now, styles):
    view = View(record.lead, record.replay(), ((replace(record, actions=()).replay(), record.lead, ""),))
    while not now.over:
        after = now.pile_seat or 0
        for seat in sorted(now.playing, key=lambda seat: (seat - after) % 4):
            chops = [play for play in now.legal_plays(seat) if play.kind is Kind.FOUR_PAIRS]
            just_played = now.pile and now.step == now.pile_step
            if chops and just_played and now.rules.chop_out_of_turn:
                now = now.apply(seat, chops[0].text)
                break
        else:
            now = now.close_last_call()
            hand, style = now.hands[now.turn], styles[now.playing.index(now.turn)]
            pile, live, fewest, rivals, owner = moment_of(view, now, now.turn)
            unseen = live ^ hand
            if pile is None:
                move = style.lead(hand, unseen, fewest, rivals)
            else:
                options = answers(hand, pile)
                move = options and style.answer(hand, pile, options, unseen, fewest, rivals, owner)
            now = now.apply(now.turn, format_cards(move[2]) if move else PASS)
    return now


@every_scoring
def test_a_play_out_pays_what_the_rules_pay(scoring):
    random, reasons = Random(1), set()
    for seed in range(72):
        for record, now in random_steps(seed, scoring):
            for seat in now.playing:
                out_of_turn = seat != now.turn
                if not (
                    now.legal_plays(seat) if out_of_turn else random.random() < 0.25 and not now.must_play
                ):
                    continue
                view = View.from_json(position_of(record, seat))
                scene = scene_of(view)
                move = random.choice(
                    [None, *answers_now(view, scene.pile)] if scene.pile else leads(view.hand)
                )
                if move is None and out_of_turn:
                    # Having declined, the seat is not asked again until the next play.
                    after = now._replace(pile_step=-1)
                else:
                    after = now.apply(seat, format_cards(move[2]) if move else PASS)
                styles = [random.choice((Greedy(), PLANNERS[scoring])) for _ in now.playing]
                payments = finish_by_the_rules(record, after, styles).result().payments[len(now.chops) :]
                deal = [now.hands[other] for other in now.playing]
                fast = play_out(scene, deal, styles, now.playing.index(seat), move)
                assert fast == [nets(payments, 4)[other] for other in now.playing]
                reasons |= {payment.reason for payment in payments}
    own = {"cards_left", "three_of_spades"} if scoring == "cards" else {"place"}
    assert reasons == {"frozen", "rotten", "chop", *own}


def red_two_after_the_first_is_out(hands, player, passed=0):
    scene = Scene(PRICES["places"], player, pile=move_of(parse_cards("AS")), passed=passed, out=(0,))
    deal = [0, *map(parse_cards, hands)]
    return play_out(scene, deal, [Greedy()] * 4, player, move_of(parse_cards("2H")))


def test_in_a_play_out_a_last_play_gets_no_last_call():
    assert red_two_after_the_first_is_out(["3C", BOMBS[0], "2H"], 3, passed=0b0110) == [2, -1 + 6, -2 - 6, 1]


def test_in_a_play_out_a_frozen_player_cannot_chop():
    frozen = f"{BOMBS[0]} 9S 10D JC KS AH"
    assert red_two_after_the_first_is_out([frozen, "3S 2H", "4D"], 2) == [4 + 6, -4 - 6, 1, -1]
