import re
from collections import Counter
from datetime import date, timedelta

import pytest

from games import rules
from games.features.clubs import leading, locking
from games.features.clubs.models import Club, Member
from games.features.clubs.seasons import ending, hooks, season_queries
from games.features.my_data import account_closing
from games.models import Hand
from games.store import operator_actions
from tests.clubs.seasons.league import FOUR_THREES, League, leave, problems
from tests.events.test_nights import Night
from tests.history.conftest import chop_seat_zero
from tests.support import send
from tests.support.game import RUN, Game, make_program, refusal

pytestmark = pytest.mark.usefixtures("clock")


def finish(game):
    game.acts(RUN, "pass", "2S", "pass", "3H")
    game.settle()


@pytest.mark.parametrize(("scoring", "stake"), [("cards", 100), ("places", 0), ("winner_takes_all", 0)])
def test_the_standings_are_the_sum_of_what_the_referee_says(scoring, stake):
    league = League(stake=stake, house_rules={"scoring": scoring})
    game, nets, wins = league.table(), Counter(), Counter()
    for _ in range(2):
        game.deal(None)
        game.play_out()
        game.settle()
    for hand in Hand.objects.all():
        line = rules.referee(hand.record())
        nets.update({user.name: net for user, net in zip(league.users, line["net"], strict=True)})
        wins[league.users[line["winner"]].name] += 1
    place = {name: 1 + sum(other > net for other in nets.values()) for name, net in nets.items()}
    assert sorted(league.standings()) == sorted((place[n], n, nets[n], 2, wins[n]) for n in nets)
    assert problems() == []


def test_an_instant_win_counts_and_a_voided_hand_does_not():
    league = League("an", "bình")
    game = league.table()
    game.deal()
    operator_actions.void_hand(game.code, game.hand["id"], actor_id=None, reason="lỗi")
    assert league.standings() == []
    game.deal(FOUR_THREES)
    game.settle()
    assert game.hand["result"]["instant_win"]
    assert league.standings() == [(1, "bình", 26, 1, 1), (2, "an", -26, 1, 0)]
    assert problems() == []


def test_a_hand_with_a_bot_or_a_program_or_outside_the_club_does_not_count():
    league = League("an", "bình")
    outside = Game(users=league.users, stake=0)
    outside.quick_hand()
    leave(outside)
    game = league.table()
    send.add_bot(game.code, league.leader.pk, "easy")
    game.deal([*FOUR_THREES, "5S 6H 7H 8H 9H 10H JH QH KH KD AD AH 2H"])
    game.settle()
    leave(game)
    league.club.programs, program = True, make_program()
    league.admit(program)
    league.table(*league.users, program).quick_hand()
    assert Hand.objects.filter(settled_at__isnull=False, result__isnull=False).count() == 3
    assert (league.standings(), problems()) == ([], [])


def test_an_evening_goes_on_past_midnight(clock):
    league = League("an", "bình")
    game = league.table()
    for hours, winner in ((0, 0), (5, 0), (19, 1)):
        clock.shift(timedelta(hours=hours))
        game.quick_hand(winner)
    season = league.season
    evenings = season_queries.evenings(season, season_queries.evening_days(season))
    assert [(e.day, e.hands, e.people, [t.name for t in e.winners]) for e in evenings] == [
        (date(2027, 1, 5), 1, 2, ["bình"]),
        (date(2027, 1, 4), 2, 2, ["an"]),
    ]
    [met] = season_queries.head_to_heads(season, league.leader.pk)
    assert (met.other_name, met.hands, met.wins, met.losses, met.net) == ("bình", 3, 2, 1, 26)


def test_records_are_shared_by_all_who_equal_them():
    league = League("an", "bình", house_rules={"instant_wins": "off"})
    game = league.table()
    chopped = chop_seat_zero(game)
    assert "best_run" not in league.records()
    for winner in (1, 0, 0):
        game.quick_hand(winner)
    assert league.records() == {
        "best_chop": (3, ["bình"]),
        "best_run": (2, ["an", "bình"]),
        "best_hand": (32, ["bình"]),
    }
    assert (
        season_queries.records(league.season, season_queries.standings(league.season))[0].hand_id == chopped
    )


def test_a_hand_that_was_left_and_is_settled_late_splits_a_run_where_it_was_dealt(clock):
    league = League()
    an, binh, chi, _dung = league.users
    first = league.table(binh, an)
    first.quick_hand(winner=1)
    clock.shift(1)
    first.deal()
    send.leave(first.code, an.pk)
    second = league.table(an, chi)
    for _ in range(2):
        clock.shift(1)
        second.quick_hand(winner=0)
    assert league.records()["best_run"] == (3, ["an"])
    for action in (RUN, "2S", "3H"):
        first.act(0, action)
    first.settle()
    assert league.records()["best_run"] == (2, ["an"])
    second.quick_hand(winner=0)
    assert (league.records()["best_run"], problems()) == ((3, ["an"]), [])


def test_a_hand_in_play_counts_for_the_next_season_and_leaves_the_podium_alone():
    league = League("an", "bình")
    game = league.table()
    game.quick_hand(winner=1)
    game.deal()
    ended = league.end()
    finish(game)
    assert league.standings(ended) == [(1, "bình", 32, 1, 1), (2, "an", -32, 1, 0)]
    assert league.standings() == [(1, "an", 29, 1, 1), (2, "bình", -29, 1, 0)]
    assert refusal(ending.end_season, league.club.pk, league.leader, 1) == "stale"
    assert (league.season.number, problems()) == (2, [])


def test_only_a_leader_ends_a_season_and_only_one_with_a_hand():
    league = League("an", "bình")
    assert refusal(league.end) == "no_hands"
    league.table().quick_hand()
    assert refusal(ending.end_season, league.club.pk, league.users[1], 1) == "not_leader"


def test_a_change_of_scoring_ends_the_season_and_its_places_wait_for_every_hand_in_play():
    league = League(house_rules={"scoring": "places"})
    league.change_scoring("cards")
    assert (league.season.number, league.season.scoring) == (1, "cards")
    one, other, first = league.table(*league.users[:2]), league.table(*league.users[2:]), league.season
    one.quick_hand(winner=1)
    one.deal()
    other.deal()
    league.change_scoring("places")
    finish(one)
    assert (season_queries.podiums([first]), problems()) == ({first: []}, [])
    finish(other)
    podium = [(place, total.name, total.net) for place, total in season_queries.podiums([first])[first]]
    assert podium == [(1, "chi", 29), (2, "bình", 3), (3, "an", -3)]
    assert (league.season.number, league.season.scoring, league.standings()) == (2, "places", [])
    assert problems() == []


@pytest.mark.sqlite
def test_a_seasons_first_hand_counts_although_the_scoring_changes_while_it_is_played():
    league = League("an", "bình")
    game, first = league.table(), league.season
    game.deal()
    league.change_scoring("places")
    finish(game)
    first.refresh_from_db()
    assert first.is_final and league.standings(first) == [(1, "an", 29, 1, 1), (2, "bình", -29, 1, 0)]
    assert (league.season.number, problems()) == (2, [])


@pytest.mark.parametrize(("voided", "net"), [(False, 3), (True, 32)])
def test_a_closed_clubs_podium_is_shown_once_its_last_hand_is_counted_or_voided(client, voided, net):
    league = League("an", "bình")
    game, url = league.table(), f"/clubs/{league.club.code}"
    game.quick_hand(winner=1)
    game.deal()
    leading.close(league.club.pk, league.leader)
    client.force_login(league.leader)
    page = client.get(f"{url}/seasons/1/")
    assert page.context["podium"] == [] and 'id="last-hands"' in page.text
    assert re.findall('id="(podium|last-hands)"', client.get(f"{url}/").text) == ["last-hands"]
    assert client.get(f"{url}.json").json()["season"]["ended_at"] is None
    if voided:
        operator_actions.void_hand(game.code, game.hand["id"], actor_id=None, reason="lỗi")
    else:
        finish(game)
    page = client.get(f"{url}/seasons/1/")
    podium = [(place, total.name, total.net) for place, total in page.context["podium"]]
    assert podium == [(1, "bình", net), (2, "an", -net)] and 'id="last-hands"' not in page.text
    assert re.findall('id="(podium|last-hands)"', client.get(f"{url}/").text) == ["podium"]
    assert client.get(f"{url}.json").json()["season"]["ended_at"] and problems() == []


@pytest.mark.sqlite
def test_no_season_waits_for_a_hand_with_a_bot():
    league = League("an")
    game = league.table()
    send.add_bot(game.code, league.leader.pk, "easy")
    game.deal()
    league.change_scoring("places")
    assert (league.season.number, league.season.scoring, problems()) == (1, "places", [])


@pytest.mark.sqlite
@pytest.mark.parametrize("closed", [False, True])
def test_a_hand_dealt_before_its_table_hears_of_the_change_gets_a_season_of_its_own(closed):
    league = League("an", "bình")
    game = league.table()
    game.quick_hand(winner=1)
    if closed:
        with locking.editing(league.club.pk) as club:
            Club.objects.update(closed_at=club.created_at)
            hooks.club_closed(club)
    else:
        league.change_scoring("places")
    game.deal()
    finish(game)
    first, own, *later = league.club.seasons.order_by("number")
    assert league.standings(first) == [(1, "bình", 32, 1, 1), (2, "an", -32, 1, 0)]
    assert own.is_final and league.standings(own) == [(1, "an", 29, 1, 1), (2, "bình", -29, 1, 0)]
    assert [(one.number, one.scoring, one.ended_at) for one in later] == [(3, "places", None)] * (not closed)
    assert problems() == []


def test_whoever_has_gone_has_no_place_but_keeps_one_that_was_given():
    league = League("an", "bình", "chi")
    _an, binh, chi = league.users
    game = league.table()
    game.quick_hand(winner=1)
    leave(game)
    league.set_status(binh, Member.Status.REMOVED)
    assert [row[:2] for row in league.standings()] == [(1, "chi"), (2, "an"), (None, "bình")]
    ended = league.end()
    league.set_status(binh, Member.Status.ACTIVE)
    league.leader.username = "An Nhiên"
    league.leader.save()
    account_closing.close_account(chi)
    closed, renamed, gone = league.standings(ended)
    assert (renamed[:2], gone[:2]) == ((2, "An Nhiên"), (None, "bình"))
    assert closed[0] == 1 and closed[1].startswith("#") and "chi" not in closed[1]
    assert problems() == []


def test_the_hands_of_a_night_count():
    night = Night(3)
    [game] = night.start().games()
    night.sweep_hand(game, 0, 1, 2)
    first, *others = season_queries.standings(season_queries.latest(night.club.pk))
    assert (first.total.user, first.total.net) == (game.users[0], night.row_of(game.users[0]).line.net)
    assert (len(others), problems()) == (2, [])
