"""A player's own mistakes as drills."""

import csv
import io
import json
import re
from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from games import audit
from games.features.coach import audit as drill_audit
from games.features.coach import drills, mistakes, next_step
from games.features.coach.models import Drill
from games.features.my_data import account_closing
from games.models import Hand
from tests.coach.conftest import STEP, mistake, reviewed_hand, store_review
from tests.history.conftest import browser_of
from tests.support.game import CHOPPING, FOUR_PAIRS, PLAIN, RUN, Game


def path(hand_id, step=STEP):
    return f"/practice/drills/{hand_id}/{step}/"


def answer(user, hand_id, move, step=STEP):
    return browser_of(user).post(f"{path(hand_id, step)}move/", {"move": move})


def offers(user):
    found = drills.offers(user.pk, mistakes.latest_reviews(user.pk))
    return [(offer.mistake.hand.pk, offer.is_repeat) for offer in found]


def cards_in(text):
    return set(re.findall(r"(?<=[\" ])(?:10|[2-9JQKA])[SCDH](?=[\" ])", text))


def test_a_missed_drill_returns_later_as_a_repeat_until_it_is_solved(game):
    user, hand_id = game.users[0], reviewed_hand(game)
    assert offers(user) == [(hand_id, False)]
    assert "You went wrong here" in browser_of(user).get(path(hand_id)).text
    verdicts = [answer(user, hand_id, move).json() for move in ("3H", "3H", "2s")]
    # The solution was on show by then, so the later answers change nothing.
    assert [(one["right"], one["returns"]) for one in verdicts] == [
        (False, True),
        (False, True),
        (True, True),
    ]
    assert offers(user) == [] and Drill.objects.get().misses == 1
    with time_machine.travel(timezone.now() + drills.RETURNS_AFTER):
        assert offers(user) == [(hand_id, True)]
        assert "A drill that you missed is back" in browser_of(user).get("/practice/").text
        assert "You missed this one before" in browser_of(user).get(path(hand_id)).text
        assert answer(user, hand_id, "2S").json()["returns"] is False
        assert answer(user, hand_id, "3H").json()["returns"] is False
    with time_machine.travel(timezone.now() + timedelta(days=9)):
        assert offers(user) == []


def test_any_good_move_is_right_and_an_illegal_one_does_not_count(game):
    user = game.users[0]
    hand_id = reviewed_hand(game, mistake(0, played=RUN, good=["2S", "3S 3H"]))
    for move, code in [
        ("2H", "not_your_cards"),
        ("pass", "cannot_pass"),
        ("timeout", "bad_message"),
        ("", "not_a_combination"),
    ]:
        refused = answer(user, hand_id, move, 0)
        assert (refused.status_code, refused.json()["error"]) == (400, code)
    assert not Drill.objects.exists()
    assert answer(user, hand_id, "3H 3S", 0).json()["right"] is True


def test_a_drill_holds_no_card_that_the_player_could_not_see_even_after_going_out(game):
    user = game.users[0]
    hand_id = reviewed_hand(game, mistake(4, played="pass"))
    seen = {*PLAIN[0].split(), "4H"}
    assert cards_in(browser_of(user).get(path(hand_id, 4)).text.partition('id="start"')[2]) == seen
    verdict = answer(user, hand_id, "2S", 4)
    assert verdict.json()["states"][0]["hand"]["result"] == {"winner": 0, "payments": []}
    assert {"2S"} <= cards_in(verdict.text) <= seen


def test_declining_a_chop_out_of_turn_can_be_the_answer():
    game = Game(3, house_rules={"instant_wins": "off"})
    game.deal([CHOPPING[0], CHOPPING[2], CHOPPING[1]])
    game.acts("2S")
    game.act(2, FOUR_PAIRS)
    game.play_out()
    game.settle()
    hand_id, user = game.hand["id"], game.users[2]
    store_review(hand_id, [mistake(1, "spent_bomb", played=FOUR_PAIRS, best="pass", good=["pass"])], seat=2)
    start = re.search('id="start".*?>(.*?)</script>', browser_of(user).get(path(hand_id, 1)).text)[1]
    [state] = json.loads(start)["states"]
    assert (state["hand"]["plays"], state["hand"]["names"]) == ([FOUR_PAIRS], game.names)
    assert [answer(user, hand_id, move, 1).json()["right"] for move in ("pass", FOUR_PAIRS)] == [True, False]


def test_only_its_owner_opens_or_answers_a_drill(game):
    hand_id, (user, other) = reviewed_hand(game), game.users
    for viewer, hand, step in [
        (None, hand_id, STEP),
        (other, hand_id, STEP),
        (user, hand_id, 0),
        (user, "x", 10**30),
    ]:
        assert browser_of(viewer).get(path(hand, step)).status_code == 404
        assert answer(viewer, hand, "2S", step).status_code == 404
    assert not Drill.objects.exists()


@pytest.mark.parametrize(
    "made",
    [
        {name: value for name, value in mistake().items() if name != "good"},
        mistake(code="timed_out"),
        mistake(code="left"),
        mistake(loss=1.9),
    ],
    ids=["release 2.0", "timed out", "left", "slight"],
)
def test_some_mistakes_make_no_drill(game, made):
    hand_id = reviewed_hand(game, made)
    assert offers(game.users[0]) == [] and answer(game.users[0], hand_id, "2S").status_code == 404


def test_a_card_that_the_clock_led_and_a_voided_hand_make_no_drill(game):
    user, led, voided = game.users[0], reviewed_hand(game), reviewed_hand(game)
    answer(user, voided, "3H")
    Hand.objects.filter(pk=voided).update(voided=True)
    hand = Hand.objects.get(pk=led)
    hand.log[STEP][2] = None
    hand.save()
    with time_machine.travel(timezone.now() + drills.RETURNS_AFTER):
        assert offers(user) == []


def test_the_costliest_comes_first_one_missed_chance_is_one_drill_and_a_day_has_an_end(game, monkeypatch):
    monkeypatch.setattr(next_step, "DRILLS_A_DAY", 2)
    user = game.users[0]
    first, second = (
        reviewed_hand(game, mistake(0, loss=8), mistake(loss=9)),
        reviewed_hand(game, mistake(loss=5)),
    )
    third = reviewed_hand(game, mistake(loss=3))
    assert offers(user) == [(first, False), (second, False), (third, False)]
    assert [answer(user, hand_id, "2S").json()["next"] for hand_id in (first, second)] == [path(second), None]
    page = browser_of(user).get("/practice/").text
    assert 'data-kind="puzzle"' in page and f'id="drills" href="{path(third)}"' in page


def test_drills_are_downloaded_audited_and_go_with_the_account(game):
    (user, other), hand_id = game.users, reviewed_hand(game)
    answer(user, hand_id, "3H")
    text = b"".join(browser_of(user).get("/my-data/drills.csv").streaming_content).decode()
    [_, row] = csv.reader(io.StringIO(text))
    assert row[1:] == [hand_id, "3", "1", "0"]

    assert list(drill_audit.problems()) == []
    for damage in ({"user": other}, {"step": 0}):
        Drill.objects.update(**{"user": user, "step": STEP} | damage)
        assert f"Hand {hand_id}: its drill at step {Drill.objects.get().step} fits no mistake." in audit.run()

    account_closing.close_account(user)
    assert not Drill.objects.exists()
