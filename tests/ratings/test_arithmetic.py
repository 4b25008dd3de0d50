from random import Random

import pytest

from games.features.ratings.arithmetic import Book, Pair, Player
from games.play import leavers
from games.rules import Payment

SETTLED = Player(hands=30, opponents=6)
TWO, FOUR = {0: 1, 1: 2}, {0: 1, 1: 2, 2: 3, 3: 4}


def paid(*cards):
    """By seats 1 and up, to seat 0."""
    return [Payment(seat, 0, count, "cards_left") for seat, count in enumerate(cards, 1)]


def gains(book, users, payments, left=()):
    return [change.after - change.before for change in book.rate(users, payments, left)]


def established():
    return Book(dict.fromkeys(FOUR.values(), SETTLED))


def test_it_is_cards_that_count_and_not_places():
    assert gains(established(), FOUR, paid(1, 2, 8)) == [15_510, -1_410, -2_820, -11_280]


@pytest.mark.parametrize(("cards", "gain"), [(1, -1_410), (2, 0), (3, 1_410)])
def test_the_stronger_player_must_win_what_the_ratings_predict(cards, gain):
    book = Book({1: SETTLED._replace(rating=1_900_000), 2: SETTLED})
    assert gains(book, TWO, paid(cards)) == [gain, -gain]


def test_the_step_shrinks_to_a_fifth():
    assert [Player(hands=hands).step for hands in (0, 200, 400, 9000)] == [1500, 900, 300, 300]


def test_a_provisional_opponent_counts_for_half():
    assert gains(Book({1: SETTLED}), TWO, paid(4)) == [2_820, -6_000]


def test_the_same_opponent_counts_for_less_and_less():
    books = [Book(established().players, {(1, 2): Pair(hands)}) for hands in (0, 20, 60)]
    assert [gains(book, TWO, paid(4))[0] for book in books] == [5_640, 2_820, 1_410]


@pytest.mark.parametrize(
    ("hands", "opponents", "provisional"), [(29, 6, True), (30, 5, True), (30, 6, False)]
)
def test_a_rating_is_provisional_until_thirty_hands_against_six_people(hands, opponents, provisional):
    assert Player(hands=hands, opponents=opponents).provisional == provisional


def test_only_new_faces_add_to_the_opponents():
    book = Book()
    for users in (TWO, TWO, {0: 3, 1: 1}):
        book.rate(users, paid(1))
    assert book.players[1][1:] == (3, 2, 3)


def test_ten_accounts_give_no_more_than_120_points_whatever_they_do():
    book, random, best = Book(), Random(1), 0
    for _ in range(1000):
        users = dict(enumerate(random.sample(range(11), 4)))
        winner = min(users, key=users.get)
        book.rate(users, [Payment(seat, winner, 40, "frozen") for seat in users if seat != winner])
        best = max(best, book.players.get(0, Player()).rating)
    assert best == 1_620_000


def test_a_leaver_pays_nobody_gains_and_losses_to_those_who_stayed_stand():
    book = established()
    assert gains(book, FOUR, paid(5, 2, 1), {1}) == [0, -(5 + 13) * 1_410, -2_820, -1_410]
    assert [own.hands for own in book.players.values()] == [30] * 4 and book.pairs == {}


def test_a_leaver_who_wins_still_loses_and_costs_the_others_nothing():
    assert gains(established(), TWO, paid(5), {0}) == [-13 * 1_410, 0]


@pytest.mark.parametrize(("turns", "left"), [("x", True), ("-xx", True), ("-x", False), ("xx-", False)])
def test_a_record_shows_a_leaver_by_their_last_turns(turns, left):
    log = [[1, "timeout", None] if turn == "x" else [1, "pass", "id"] for turn in turns]
    assert leavers.in_log([[0, "3S", "id"], *log]) == ({1} if left else set())


def test_chips_won_from_a_leaver_are_those_that_they_really_paid():
    assert leavers.chips_won_from([1], 0, paid(40, 5), 10, [450, -400, -50]) == 400
    assert leavers.chips_won_from([1], 0, paid(40, 5), 10, [310, -260, -50]) == 260
    assert leavers.chips_won_from([1], 2, paid(40, 5), 10, [450, -400, -50]) == 0
