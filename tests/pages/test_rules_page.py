import pytest

from games import rules
from games.pages import rules_page, scorings
from games.rules.instant_wins import instant_winner
from tests.support.pages import shown

pytestmark = [pytest.mark.django_db, pytest.mark.sqlite]


def english(client):
    return client.get("/rules/", headers={"Accept-Language": "en"})


def test_every_line_of_a_bill_has_its_anchor(client):
    text = english(client).text
    reasons = [
        "instant_win",
        "frozen",
        "three_of_spades",
        "cards_left",
        "rotten",
        "chop",
        "funds",
        "fair_deal",
    ]
    assert [reason for reason in reasons if f'id="{reason}"' not in text] == []


def test_the_worked_examples_add_up(client):
    text = shown(english(client))
    assert "5 cards left, and 6 for the red 2, make 11 cards. At a stake of 100 you pay 1,100 chips" in text
    assert "B pays C 6 + 6 = 12 cards" in text


@pytest.mark.parametrize(("language", "unit"), [("en", "cards"), ("vi", "lá")])
def test_every_price_follows_the_rules_code(client, monkeypatch, language, unit):
    for price, item in enumerate(rules.PRICES, start=71):
        monkeypatch.setitem(rules.PRICES, item, price)
    monkeypatch.setattr(rules, "FROZEN_CARDS", 76)
    monkeypatch.setattr(rules.SCORINGS["cards"], "instant_win_price", 77)
    text = shown(client.get("/rules/", headers={"Accept-Language": language}))
    assert [price for price in range(71, 78) if f"{price} {unit}" not in text] == []
    assert "72 + 73 = 145" in text
    assert f"26 {unit}" not in text


def test_each_pictured_combination_is_what_its_name_says():
    examples = rules_page.COMBINATIONS + rules_page.BOMBS
    assert [rules.combination(rules.parse_cards(example.cards)).kind for example in examples] == list(
        rules.Kind
    )
    assert [example.key for example in examples] == list(rules.Kind)


def test_the_pictured_instant_wins_are_all_of_them_in_order_and_each_wins_as_named():
    assert (
        tuple(example.key for example in rules_page.OTHER_WINS + rules_page.OPENING_WINS)
        == rules.INSTANT_WINS
    )
    for examples, opening in ((rules_page.OPENING_WINS, True), (rules_page.OTHER_WINS, False)):
        for example in examples:
            hands = [rules.parse_cards(example.cards)]
            assert instant_winner(hands, opening=opening, rules=rules.DEFAULT) == (0, example.key)


@pytest.mark.parametrize(
    ("query", "said", "unsaid"),
    [
        ("preset=dem_la&fbclid=x", ["drawn at random", "Shut out (cóng)", "Last call"], ["own rules"]),
        (
            "preset=traditional",
            ["The winner of the last hand goes first", "B pays C 2 + 3 = 5 points", "you need 4 times"],
            ["drawn at random", "26 cards", "Winner takes all ("],
        ),
        (
            "preset=thirteen",
            ["There are no penalties", "waits for its turn", "Four of a kind one 2, three pairs", "4 points"],
            ["Last call:", "B pays C", "Four 3s", "is shut out: out at once", "cannot be chopped"],
        ),
        (
            "first_lead=lowest&finish_on_two=false&pass_locks=false&instant_wins=off&side_payments=false",
            ["own rules: Pay per card Lowest card leads", "You may not go out on a 2", "No hand wins at"],
            ["Once you pass, you are out", "Shut out (cóng)", "You may go out on a 2", "Dragon, 3 to A"],
        ),
        ("scoring=winner_takes_all&side_payments=false", ["pays the winner 2 points."], ["4 if shut out"]),
    ],
)
def test_it_is_read_under_the_rules_that_its_address_names(client, query, said, unsaid):
    text = shown(client.get(f"/rules/?{query}", headers={"Accept-Language": "en"}))
    assert [words for words in said if words not in text] == []
    assert [words for words in unsaid if words in text] == []


@pytest.mark.parametrize("scoring", scorings.for_script(), ids=lambda scoring: scoring["name"])
def test_a_bill_finds_its_anchors_on_the_page_for_its_own_scoring(client, scoring):
    text = client.get("/rules/", {"scoring": scoring["name"]}).text
    assert [anchor for anchor in scoring["anchors"].values() if text.count(f'id="{anchor}"') != 1] == []


def test_a_wrong_rule_in_the_address_is_named_above_the_default_rules(client):
    response = client.get("/rules/?first_lead=me", headers={"Accept-Language": "en"})
    assert response.status_code == 400
    assert "first_lead cannot be “me”" in shown(response) and "drawn at random" in shown(response)
