from dataclasses import replace

from games import bots, rules
from games.bots.reasons import reason_for


def test_each_reason_is_true_of_the_whole_deal():
    seen = set()
    for number in range(25):
        deal = rules.fair_deal(bytes([number]) * 32, [""] * 4, playing=[0, 1, 2, 3])
        record = rules.Record(deal.hands, deal.lead, opening=True)
        while (seat := (now := record.replay().close_last_call()).turn) is not None:
            view = bots.position_of(record, seat)
            action = bots.choose("normal", view)
            reason = reason_for(action, view)
            assert is_true(reason, now, seat, action), (reason, view, action)
            seen.add(reason)
            record = replace(record, actions=[*record.actions, (seat, action)])
    assert len(seen) >= 11


def is_true(reason, now, seat, action):
    hand, options = now.hands[seat], now.legal_plays(seat)

    def splits(play):
        return any(0 != other.cards & play.cards != other.cards for other in rules.plays_in(hand, None))

    if action == "pass":
        return {
            "nothing_beats": not options,
            "saves_strongest": all(play.is_bomb or play.text.startswith("2") for play in options),
            "would_split": all(map(splits, options)),
            "saves_cards": bool(options),
        }[reason]
    play, after = rules.combination(rules.parse_cards(action)), now.apply(seat, action)
    others = [cards for other, cards in enumerate(now.hands) if other != seat]
    return {
        "goes_out": not after.hands[seat],
        "chops": after.trick[-1].chop,
        "lowest_answer": now.pile and not any(play.beats(other) for other in options),
        "unbeatable": not any(rules.plays_in(cards, play) for cards in others),
        "sheds_lowest": rules.format_cards(hand).split()[0] in action.split(),
        "splits_nothing": not splits(play),
        "contests": now.pile,
        "sheds_several": play.size > 1,
        "sheds_one": play.size == 1,
    }[reason]
