"""Each scoring, with and without chips, from the deal to the ledger and the audit."""

import pytest

from games import audit, rules
from games.features.lobby import listing, quick_play, relief
from games.features.stats.models import Rivalry, Standing
from games.models import Hand, Participant
from games.store import opening
from ledger.models import Account, Posting
from tests.support import send
from tests.support.game import RUN, Game, make_guest, make_user, refusal

PLACES = {"house_rules": {"scoring": "places"}}


def first_goes_out(game):
    """Seats 1 and 2 play a card, and seat 3 is frozen."""
    game.deal()
    game.acts("3H", "4H", "5D", "pass", "KS", "pass", "pass")
    game.acts("2S", "pass", "pass", "pass", RUN.removesuffix(" KS"))


@pytest.mark.parametrize("stake", [100, 0])
@pytest.mark.parametrize("scoring", rules.SCORINGS)
def test_a_fair_hand_is_paid_as_the_referee_says_and_audits(scoring, stake):
    game = Game(stake=stake, house_rules={"scoring": scoring})
    for _ in range(2):
        before = game.balances()
        game.deal(None)
        game.play_out()
        game.settle()
        line, result = rules.referee(game.table.hand.record()), game.hand["result"]
        assert result == line | {"chips": [net * stake for net in line["net"]]}
        assert [now - then for now, then in zip(game.balances(), before, strict=True)] == result["chips"]
    assert ("places" in result) == (scoring == "places")
    assert list(audit.problems()) == []


def test_places_show_as_soon_as_they_are_certain_and_the_rest_play_on_unseen():
    game = Game(**PLACES)
    first_goes_out(game)
    state = game.state(0)
    assert [seat["place"] for seat in state["seats"]] == [1, None, None, 4]
    hand = state["hand"]
    assert (state["table"]["phase"], hand["result"], hand["leftovers"], hand["cards"]) == (
        "playing",
        None,
        None,
        "",
    )
    assert game.state(3)["hand"]["answers"] == [] and refusal(game.act, 3, "2H") == "not_your_turn"
    game.play_out()
    game.settle()
    places = game.hand["result"]["places"]
    assert places == [seat["place"] for seat in game.state()["seats"]] and sorted(places) == [1, 2, 3, 4]
    assert list(Participant.objects.order_by("seat").values_list("place", flat=True)) == places


def test_one_who_is_out_does_not_wait_through_the_turns_of_players_who_have_gone(wait):
    game = Game(**PLACES, turn_seconds=60)
    first_goes_out(game)
    game.online(0)
    wait(120)
    assert game.hand["result"]


def test_points_take_4_stakes_to_sit_and_hold_60():
    game = Game(2, chips=(50_000, 400), **PLACES)
    assert refusal(send.sit, game.code, make_user(chips=399).pk) == "insufficient_funds"
    assert listing.tables()[0].least_funds == 400
    game.deal()
    assert [game.state(seat)["hand"]["wager"] for seat in (0, 1)] == [6000, 400]


def test_for_the_score_alone_guests_and_the_broke_play_and_the_ledger_does_not_move():
    game = Game(users=[make_guest(), make_user(chips=0)], stake=0)
    postings = Posting.objects.count()
    game.quick_hand()
    state = game.state()
    assert (state["table"]["chips"], state["hand"]["result"]["chips"]) == (False, [0] * 4)
    assert [seat["guest"] for seat in state["seats"][:2]] == [True, False]
    assert Posting.objects.count() == postings and not Account.objects.filter(kind="escrow")
    assert not Hand.objects.get().ranked and {row.scope for row in Standing.objects.all()} == {"every"}


def test_a_guest_cannot_play_for_chips_and_gets_bots_without_them():
    guest, game = make_guest(), Game(1)
    assert refusal(send.sit, game.code, guest.pk) == "guests_cannot"
    assert refusal(send.join_line, game.code, guest.pk) == "guests_cannot"
    assert refusal(opening.open_table, guest.pk, stake=10, size=4) == "guests_cannot"
    assert refusal(quick_play.with_people, guest.pk) == "guests_cannot"
    quick_play.with_bots(guest.pk)
    assert guest.seats.get().table.stake == 0


@pytest.mark.parametrize("terms", [PLACES, {"stake": 0}])
def test_play_now_picks_only_cards_for_chips(terms):
    other = Game(1, **terms)
    assert quick_play.with_people(make_user().pk) != other.code


def test_cards_and_points_are_never_added_together():
    game = Game(2)
    game.quick_hand()
    send.set_terms(game.code, game.users[0].pk, house_rules={"scoring": "winner_takes_all"})
    game.quick_hand()
    totals, met = Standing.objects.get(user=game.users[0], scope="every"), Rivalry.objects.get()
    assert (totals.hands, totals.cards_a_hand, totals.points_a_hand) == (2, 26 + 3, 4 + 1)
    assert (met.cards, met.points) == (29, 5)


def test_a_hand_without_chips_keeps_nobody_from_relief():
    game = Game(2, chips=(0, 0), stake=0)
    game.deal()
    assert relief.claim(game.users[0]) == game.state()["balance"] == 5000
