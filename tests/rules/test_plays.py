import random

from games.rules import Kind, combination, parse_cards, plays_in

from .support import bomb_rich_deal, plain_kind, play, subsets, texts


def test_leads_are_listed_by_kind_then_length_then_top_card():
    assert texts(plays_in(parse_cards("3S 3C 4S 5S 6H"))) == [
        *["3S", "3C", "4S", "5S", "6H", "3S 3C"],
        *["3S 4S 5S", "3C 4S 5S", "4S 5S 6H", "3S 4S 5S 6H", "3C 4S 5S 6H"],
    ]


def test_chops_are_listed_after_plain_answers():
    hand = parse_cards("3S 3C 3D 3H 2S 2H")
    assert texts(plays_in(hand, play("2D"))) == ["2H", "3S 3C 3D 3H"]


def test_a_caller_may_change_the_list():
    plays_in(parse_cards("3S 3C")).clear()
    plays_in(parse_cards("4S 4C"), play("3S 3C")).clear()
    assert texts(plays_in(parse_cards("3S 3C 4S 4C")))[-2:] == ["3S 3C", "4S 4C"]


def test_the_plays_listed_are_every_subset_that_is_a_combination_and_beats_the_pile():
    rng = random.Random(1)
    hands = [hand for _ in range(3) for hand in bomb_rich_deal(rng) if hand]
    hands += [sum(1 << place for place in rng.sample(range(52), 13)) for _ in range(3)]
    hands += map(parse_cards, ["3S 4C 5D 6H 7S 8C 9D 10H JS QC KD AH 2S", "QS QH KC KD AS AC AH 2S 2C 2D 2H"])
    hands += map(parse_cards, ["3S 3C 3D 3H 4S 4H 5S 5C 5H 6D 6H", "3C 3H 4C 4D 5D 5H", "9S 9C 9D 9H"])
    leads = [plays_in(hand) for hand in hands]
    piles = [pile for plays in leads for pile in plays if pile.size < 3 or rng.random() < 0.3 or pile.is_bomb]
    for hand, listed in zip(hands, leads, strict=True):
        kinds = {cards: plain_kind(cards) for cards in subsets(hand)}
        assert kinds == {cards: (found := combination(cards)) and found.kind for cards in kinds}
        assert sorted(listed) == sorted((cards, kind) for cards, kind in kinds.items() if kind)
        order = [(list(Kind).index(found.kind), found.size, found.top) for found in listed]
        assert order == sorted(order)
        for pile in piles:
            answers = plays_in(hand, pile)
            assert sorted(answers) == sorted(found for found in listed if found.beats(pile))
            order = [(list(Kind).index(found.kind), found.top) for found in answers]
            assert order == sorted(order)


def test_a_last_card_that_is_only_just_higher_beats_the_pile():
    assert [play.text for play in plays_in(parse_cards("4C"), combination(parse_cards("4S")))] == ["4C"]
