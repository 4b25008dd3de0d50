from datetime import timedelta

import pytest

from games.features.clubs import founding
from games.features.clubs.models import Member
from games.features.clubs.seasons import passing_on, season_queries, taking_in
from games.features.clubs.seasons.models import TakenSheet
from games.models import Sheet
from games.refusals import Refusal
from tests.clubs.seasons.league import FOUR_THREES, League, leave, problems
from tests.support import send
from tests.support.game import Game, make_user

pytestmark = pytest.mark.usefixtures("clock")


def take_in(league, game, leader=None):
    return taking_in.take_in(league.club.pk, leader or league.leader, game.table.sheets.get().pk)


def test_a_sheets_hands_count_once_and_in_the_order_in_which_they_were_dealt(clock):
    league = League("an", "bình")
    outside = Game(users=league.users, stake=0, private=True)
    for winner in (0, 1):
        outside.quick_hand(winner)
        clock.shift(1)
    assert (take_in(league, outside), take_in(league, outside)) == (2, 0)
    outside.quick_hand(winner=0)
    leave(outside)
    clock.shift(1)
    league.table().quick_hand(winner=0)
    assert take_in(league, outside) == 1
    assert league.standings() == [(1, "an", 55, 4, 3), (2, "bình", -55, 4, 1)]
    assert (league.records()["best_run"], problems()) == ((2, ["an"]), [])


def test_a_sheet_that_cannot_count_is_refused_with_the_cause_and_leaves_nothing(clock, settings, monkeypatch):
    settings.LANGUAGE_CODE = "en"
    league, stranger = League("an", "bình"), make_user("Út")
    game = Game(users=[*league.users, stranger], stake=0)
    game.quick_hand()

    def refused(words, *args):
        with pytest.raises(Refusal, match=words):
            take_in(league, *args or [game])

    refused("Only a leader", game, league.users[1])
    refused("These are not yet: Út")
    league.admit(stranger)
    league.change_scoring("places")
    refused("This sheet's scoring is")
    league.change_scoring("cards")
    for bound, words in (("MOST_HANDS", "more than 0 hands"), ("MOST_SHEETS", "0 sheets at most")):
        with monkeypatch.context() as patch:
            patch.setattr(taking_in, bound, 0)
            refused(words)
    clock.shift(timedelta(days=8))
    refused("more than 7 days ago")
    clock.shift(timedelta(days=-2))
    assert (league.standings(), TakenSheet.objects.count()) == ([], 0)

    other = founding.found(league.leader, "Công ty", league.club.terms)
    Member.objects.bulk_create(Member(club=other, user=user) for user in game.users[1:])
    assert taking_in.take_in(other.pk, league.leader, Sheet.objects.get().pk) == 1
    refused("already counts for another club")
    leave(game)
    own = league.table()
    own.quick_hand()
    refused("from a club's table", own)
    league.end()
    refused("Only the first season")
    assert problems() == []


def test_the_hands_with_a_bot_are_left_out():
    league = League("an", "bình")
    game = Game(users=league.users, stake=0)
    send.add_bot(game.code, league.leader.pk, "easy")
    game.deal([*FOUR_THREES, "5S 6H 7H 8H 9H 10H JH QH KH KD AD AH 2H"])
    game.settle()
    with pytest.raises(Refusal):
        take_in(league, game)
    send.remove(game.code, league.leader.pk, 2)
    game.quick_hand()
    assert (take_in(league, game), league.standings()[0], problems()) == (1, (1, "an", 29, 1, 1), [])


def test_a_season_that_ended_without_a_hand_is_not_listed_and_does_not_keep_a_sheet_out(client):
    league = League("an", "bình")
    outside = Game(users=league.users, stake=0)
    outside.quick_hand()
    leave(outside)
    league.table().deal()
    league.change_scoring("places")
    league.change_scoring("cards")
    client.force_login(league.leader)
    home = f"/clubs/{league.club.code}/"
    assert client.post(f"{home}take-in/", {"sheet": outside.table.sheets.get().pk}).url == f"{home}seasons/2/"
    assert [season.number for season in client.get(f"{home}seasons/").context["page"]] == [2]
    assert (league.standings()[0], problems()) == ((1, "an", 29, 1, 1), [])


def test_a_guest_who_was_passed_on_twice_counts_under_their_newest_name():
    league = League("an", "một?", "hai?", "ba?")
    an, first, second, third = league.users
    games = []
    for pair in ((first, an), (first, third)):
        games.append(Game(users=list(pair), stake=0))
        games[-1].quick_hand()
        leave(games[-1])
    passing_on.pass_on(league.club.pk, an, first, second)
    passing_on.pass_on(league.club.pk, an, second, third)
    Member.objects.filter(user=third).update(role=Member.Role.LEADER)
    assert (take_in(league, games[0]), take_in(league, games[1], third)) == (1, 1)
    assert league.standings() == [(1, "ba", 29, 3, 2), (2, "an", -29, 1, 0)]
    assert [met.other for met in season_queries.head_to_heads(league.season, third.pk)] == [an]
    assert problems() == []
