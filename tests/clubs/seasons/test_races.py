"""Settlements against each other, and against what a leader does in the same moment."""

from functools import partial

import pytest

from games.features.clubs import founding, leading
from games.features.clubs.models import Member
from games.features.clubs.seasons import locking
from games.features.clubs.seasons.passing_on import pass_on
from games.features.clubs.seasons.taking_in import take_in
from tests.clubs.seasons.league import League, leave, problems
from tests.support.game import RUN, Game
from tests.support.racing import race

pytestmark = [
    pytest.mark.django_db(transaction=True),
    pytest.mark.postgres,
    pytest.mark.usefixtures("no_worker"),
]


def unsettled(game):
    game.deal()
    game.acts(RUN, "pass", "2S", "pass", "3H")
    return game


def test_two_tables_settle_at_once():
    league = League()
    one, other = (unsettled(league.table(*pair)) for pair in (league.users[:2], league.users[2:]))
    assert race(one.settle, other.settle) == ("done", "done")
    assert ([row[0] for row in league.standings()], problems()) == ([1, 1, 3, 3], [])


@pytest.mark.parametrize(
    ("ending_first", "locked", "hands"), [(False, True, [2, 0]), (True, True, [1, 1]), (True, False, [2, 0])]
)
def test_a_hand_is_in_the_podium_or_in_the_next_season(monkeypatch, ending_first, locked, hands):
    """Without the lock, it is added to a season whose places were given without it."""
    league = League("an", "bình")
    game, first = league.table(), league.season
    game.quick_hand(winner=1)
    unsettled(game)
    if not locked:
        monkeypatch.setattr(locking, "database", Unlocked)
    deeds = (league.end, game.settle) if ending_first else (game.settle, league.end)
    assert race(*deeds) == ("done", "done")
    first.refresh_from_db()
    assert [sum(row[4] for row in league.standings(season)) for season in (first, league.season)] == hands
    assert (problems() == []) is locked


class Unlocked:
    lock_limit = take_named_lock = staticmethod(lambda *args: None)


@pytest.mark.parametrize("closing_first", [False, True])
def test_a_hand_that_is_settled_as_the_club_closes_is_in_its_podium(closing_first):
    league = League("an", "bình")
    deeds = [unsettled(league.table()).settle, partial(leading.close, league.club.pk, league.leader)]
    assert race(*deeds[::-1] if closing_first else deeds) == ("done", "done")
    assert (league.season.number, league.season.places_given, problems()) == (1, 2, [])


def test_the_places_are_given_when_a_seasons_last_two_hands_settle_at_once():
    league = League()
    one, other = (unsettled(league.table(*pair)) for pair in (league.users[:2], league.users[2:]))
    league.change_scoring("places")
    assert race(one.settle, other.settle) == ("done", "done")
    assert (league.club.seasons.get(number=1).places_given, problems()) == (4, [])


def test_two_clubs_cannot_take_in_one_sheet():
    league = League("an", "bình")
    an, binh = league.users
    other = founding.found(binh, "Công ty", league.club.terms)
    Member.objects.create(club=other, user=an)
    game = Game(users=league.users, stake=0)
    game.quick_hand()
    sheet = game.table.sheet_id
    outcomes = race(partial(take_in, league.club.pk, an, sheet), partial(take_in, other.pk, binh, sheet))
    assert (outcomes, problems()) == (("done", "already_counted"), [])


@pytest.mark.parametrize("passing_first", [False, True])
def test_results_are_passed_on_while_the_new_names_hand_is_settled(passing_first):
    league = League("an", "cũ?", "mới?")
    an, old, new = league.users
    earlier = league.table(old, an)
    earlier.quick_hand()
    leave(earlier)
    deeds = [unsettled(league.table(new, an)).settle, partial(pass_on, league.club.pk, an, old, new)]
    assert race(*deeds[::-1] if passing_first else deeds) == ("done", "done")
    assert (league.standings()[0], problems()) == ((1, "mới", 58, 2, 2), [])
