from datetime import date

import pytest
from django.db import transaction
from django.db.models import F

from games.features.clubs.models import Club
from games.features.clubs.seasons import audit
from games.features.clubs.seasons.models import EveningTotal, HeadToHead, Season, SeasonResult, SeasonTotal
from games.models import Table
from tests.clubs.seasons.league import League
from tests.support.game import RUN, make_user

pytestmark = pytest.mark.usefixtures("clock")


def test_the_audit_finds_each_kind_of_damage(monkeypatch):
    monkeypatch.setattr(audit, "PLAYERS_AT_A_TIME", 2)
    league, stranger = League("an", "bình", "chi"), make_user()
    game = league.table()
    game.quick_hand()
    game.quick_hand()
    ended, results = league.end(), SeasonResult.objects.filter(seat=2)
    last = {"user": league.users[2]}
    damages = {
        "net is": lambda: SeasonTotal.objects.filter(**last).update(net=F("net") + 1),
        "best_run is 9": lambda: SeasonTotal.objects.update(best_run=9),
        "best_chop is 9": lambda: SeasonTotal.objects.update(best_chop=9),
        "hands is 0": lambda: SeasonTotal.objects.filter(**last).delete(),
        "has place 1, not 3": lambda: SeasonTotal.objects.filter(**last).update(place=1),
        "0 players have a place, not 3": lambda: SeasonTotal.objects.update(place=None),
        "took no hands then": lambda: SeasonResult.objects.update(season=league.season),
        "no places were given": lambda: Season.objects.update(places_given=None),
        "on 2027-01-04: wins is 5": lambda: EveningTotal.objects.update(wins=5),
        "losses is 7": lambda: HeadToHead.objects.update(losses=7),
        "for the seats [0, 1], not [0, 1, 2]": results.delete,
        "for the seats [], not": SeasonResult.objects.all().delete,
        "is down for": lambda: results.update(chop=3),
        "not all in one season": lambda: results.update(season=league.season),
        "when it was not played": lambda: SeasonResult.objects.update(evening=date(2027, 2, 1)),
        "was not passed": lambda: results.update(user=stranger),
        "was not played there": lambda: Table.objects.update(club=None),
        "has another scoring": lambda: Season.objects.filter(pk=ended.pk).update(scoring="places"),
        "current season is cards": lambda: Club.objects.update(house_rules={"scoring": "places"}),
    }
    assert list(audit.problems()) == []
    for words, damage in damages.items():
        with transaction.atomic():
            damage()
            assert words in "\n".join(audit.problems())
            transaction.set_rollback(True)


@pytest.mark.sqlite
def test_a_season_stops_waiting_for_a_hand_when_its_scoring_comes_back():
    league = League("an", "bình")
    game = league.table()
    game.deal()
    league.change_scoring("places")
    league.change_scoring("cards")
    assert league.club.seasons.get(number=1).is_final
    assert list(audit.problems()) == []
    game.acts(RUN, "pass", "2S", "pass", "3H")
    game.settle()
    assert [row[3] for row in league.standings()] == [1, 1] and list(audit.problems()) == []
