"""The table's pure modules, run in a page."""

import random

import pytest
from django.utils.html import json_script
from playwright.sync_api import expect

from accounts.amounts import BadAmount, parse_amount
from games import rules
from games.pages import scorings


@pytest.fixture
def page(new_page):
    page = new_page()
    page.goto("/accounts/login/")
    return page


def run(page, module, function, argument=None):
    """Calls `function(module, argument)`."""
    return page.evaluate(f"async (x) => ({function})(await import('/static/{module}.js'), x)", argument)


def random_hands(count):
    chance = random.Random(4)
    for _ in range(count):
        # Some from a narrow band of ranks, where bombs are common.
        width = chance.choice([20, 28, 52])
        low = chance.randrange(0, 53 - width, 4)
        yield sum(1 << card for card in chance.sample(range(low, low + width), 13))


def test_the_page_names_a_selection_as_the_rules_do(page):
    chance = random.Random(4)
    plays = {play.cards for hand in random_hands(150) for play in rules.plays_in(hand)}
    near_misses = {cards ^ 1 << chance.randrange(52) for cards in plays} - {0}
    edges = ["KS AS 2S", "KS KC AS AC 2S 2C", "QS QC KS KC AS AC 2S 2C", "3S 3C 4S 4C 5S 5C 6S 6C 7S 7C"]
    edges += ["2S 2C 2D 2H", "3S 4S 5S 6S 7S 8S 9S 10S JS QS KS AS", "3S 3C 3D 4S 4C 4D"]
    selections = [*plays, *near_misses, *map(rules.parse_cards, edges)]
    expected = [(play := rules.combination(cards)) and str(play.kind) for cards in selections]
    assert set(expected) == {None, *rules.Kind}

    texts = "|".join(map(rules.format_cards, selections))
    kinds = "(m, texts) => texts.split('|').map((text) => m.kindOf(text.split(' ').reverse()))"
    assert run(page, "cards/combinations", kinds, texts) == expected


@pytest.mark.parametrize("quad_chops_pair", [True, False])
def test_the_page_knows_what_beats_what(page, quad_chops_pair):
    house_rules = rules.HouseRules(quad_chops_pair=quad_chops_pair)
    texts = ["9S", "9H", "2S", "2H", "9S 9H", "9C 9D", "2S 2C", "2D 2H", "9S 9C 9D", "2S 2C 2D", "3S 4S 5S"]
    texts += [
        "3C 4C 5H",
        "3S 4S 5S 6S",
        "3S 3C 3D 3H",
        "2S 2C 2D 2H",
        "3S 3C 4S 4C 5S 5C",
        "4D 4H 5D 5H 6S 6C",
    ]
    texts += ["3S 3C 4S 4C 5S 5C 6S 6C", "4D 4H 5D 5H 6D 6H 7S 7C"]
    plays = [rules.combination(rules.parse_cards(text)) for text in texts]
    table = "(m, [all, rules]) => all.map((cards) => all.map((pile) => m.beats(cards, pile, rules)))"
    found = run(page, "cards/combinations", table, [list(map(str.split, texts)), house_rules.to_json()])
    assert found == [[house_rules.beats(play, pile) for pile in plays] for play in plays]


def test_the_page_checks_that_the_lowest_card_led_under_that_house_rule(page):
    secret = bytes(32)
    deal = rules.fair_deal(secret, [""] * 4, range(4))
    fairness = {"commitment": rules.commitment(secret), "server_seed": secret.hex(), "seeds": [""] * 4}
    house_rules = rules.HouseRules(first_lead="lowest")
    records = [
        rules.Record(deal.hands, lead, False, house_rules, (), fairness).to_json() for lead in range(4)
    ]
    faults = run(page, "fairness/fair-deal", "(m, all) => all.map((record) => m.findFault(record))", records)
    assert faults == [None if hand & 1 else "lead" for hand in deal.hands]


def test_sorting_by_combinations_keeps_every_card_and_makes_only_real_ones(page):
    hands = list(random_hands(300))
    arrange = "(m, hands) => hands.map((hand) => m.arrange(hand.split(' '), true).map((g) => g.join(' ')))"
    for hand, groups in zip(
        hands, run(page, "table/hand/arrange", arrange, list(map(rules.format_cards, hands))), strict=True
    ):
        assert rules.parse_cards(" ".join(groups)) == hand
        assert all(rules.combination(rules.parse_cards(group)) for group in groups[1:])


def test_the_cards_marked_as_rotten_are_those_that_the_bill_charges_for(page):
    hands = [*random_hands(300), rules.parse_cards("3S 3C 3D 3H 7S 7C 8S 8C 8D 8H 9S 9C 2H")]
    marked = """(m, hands) => hands.map(([cards, items]) => {
        const payments = items.map((item) => ({ from: 0, reason: "rotten", item }));
        return m.rottenCards({ leftovers: [cards], result: { payments } }, 0).join(" ");
    })"""
    billed = [(rules.format_cards(hand), rules.rotten_items(hand)) for hand in hands]
    sizes = {"black_two": 1, "red_two": 1, "quad": 4, "three_pairs": 6, "four_pairs": 8}
    assert {item for _, items in billed for item in items} == set(sizes)
    for (_, items), text in zip(billed, run(page, "board/leftovers", marked, billed), strict=True):
        assert len(text.split()) == sum(sizes[item] for item in items)
        assert not text or sorted(rules.rotten_items(rules.parse_cards(text))) == sorted(items)


def test_the_page_reads_an_amount_as_the_server_does(page):
    def read(text):
        try:
            return parse_amount(text)
        except BadAmount:
            return None

    numbers = [
        "",
        "0",
        "7",
        "1000",
        "1.000",
        "1,000",
        "1 000",
        "1.000.000",
        "1.000,000",
        "1.5",
        "1,25",
        "01.000",
    ]
    numbers += ["-5", "１２", " 12 ", "1.0000", "1e3", "1..5"]
    units = ["", "k", " K", " nghìn", "nga\u0300n", "tr", " triệu", "m", " xu"]
    texts = [number + unit for number in numbers for unit in units]
    assert run(page, "common/amounts", "(m, texts) => texts.map(m.parseAmount)", texts) == list(
        map(read, texts)
    )


def test_a_bot_keeps_its_face_on_the_bill_when_a_person_has_taken_its_seat(page):
    result = {"winner": 0, "net": [0, 0], "chips": [0, 0], "payments": []}
    script = json_script(scorings.for_script(), "scorings")
    page.evaluate("(script) => document.body.insertAdjacentHTML('beforeend', script)", script)
    faces = "(m, hand) => [...m.drawBill(hand).querySelectorAll('.face')].map((face) => face.textContent)"
    hand = {"names": ["Tèo", "Tèo (máy)"], "stake": 0, "result": result}
    assert run(page, "board/bill", faces, hand) == ["T", ""]


def test_a_reviews_total_adds_up_as_shown_and_a_leaver_is_told_that_they_left(page):
    def summary(lost, *mistakes):
        made = [{"loss": loss, "reason": {"code": code}} for loss, code in mistakes]
        review = {"unit": "cards", "lost": lost, "decisions": made}
        return " ".join(run(page, "reviews/words", "(m, one) => m.playText(one, one.decisions)", review))

    assert summary(13.3, (10.6, "spent_two"), (2.7, "too_high")).endswith("thiệt khoảng 14 lá.")
    assert "khoảng 11 lá, mỗi cơ hội" in summary(10.6, (10.6, "spent_two"), (9, "spent_two"))
    assert summary(40, (40, "left")) == "Bạn đã rời bàn giữa ván. Tổng cộng thiệt khoảng 40 lá."


def test_the_bill_explains_chops_and_short_funds(page):
    payments = [
        {"from": 1, "to": 0, "cards": 26, "reason": "frozen"},
        {"from": 1, "to": 0, "cards": 12, "reason": "rotten", "item": "quad"},
        {"from": 3, "to": 0, "cards": 4, "reason": "three_of_spades"},
        {"from": 0, "to": 3, "cards": 6, "reason": "chop"},
    ]
    result = {"winner": 0, "net": [36, -38, 0, 2], "chips": [2843, -3000, 0, 157], "payments": payments}
    hand = {"names": ["an", "bình", None, "chi"], "stake": 100, "result": result}
    script = json_script(scorings.for_script(), "scorings")
    page.evaluate("(script) => document.body.insertAdjacentHTML('beforeend', script)", script)
    run(page, "board/bill", "(m, hand) => document.body.append(m.drawBill(hand))", hand)
    expect(page.locator(".bill-net")).to_have_text(["+2.843", "+157", "−3.000"])
    expect(page.locator(".bill-lines li")).to_have_text(
        [
            "Thắng ván: +42 lá × 100 = +4.200",
            "Bị chi chặt: −6 lá × 100 = −600",
            "Người thua không đủ xu: −757",
            "Bị đút 3 bích: −2 lá × 2 × 100 = −400",
            "Chặt được an: +6 lá × 100 = +600",
            "Người thua không đủ xu: −43",
            "Cóng: −26 lá × 100 = −2.600",
            "Thối tứ quý: −12 lá × 100 = −1.200",
            "Vượt tiền giữ nên không phải trả: +800",
        ]
    )


def test_a_second_try_at_ready_repeats_the_seed_and_the_next_deal_gets_a_new_one(new_page):
    page = new_page()
    page.goto("/rules/")
    first, again, following = page.evaluate("""async () => {
        const { sendReady } = await import("/static/fairness/seeds.js");
        const seeds = [];
        const ask = async (_, { seed }) => seeds.push(seed) && { type: "error", code: "offline" };
        const now = () => 0;
        for (const commitment of "aab") await sendReady({ state: { table: { commitment } }, now, ask });
        return seeds;
    }""")
    assert first == again != following


def test_a_review_names_the_best_moment_if_the_deal_alone_does_not_explain_its_total(page):
    review = {"unit": "cards", "deal": {"worth": 14, "grade": "strong"}, "prospect": 21, "net": -32}
    reviews = [
        review | {"lost": 53},
        review | {"lost": 46},
        {"unit": "cards", "deal": review["deal"], "lost": 9},
    ]
    texts = run(page, "reviews/words", "(m, all) => all.map((one) => m.dealText(one)[1])", reviews)
    assert ["+21" in text for text in texts] == [True, False, False] and "NaN" not in texts[2]
