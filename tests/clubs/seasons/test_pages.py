import csv
import json
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import User
from games.features.clubs.models import Club, Member
from games.features.clubs.seasons import audit, in_club
from games.features.clubs.seasons.models import SeasonTotal
from harness import past_club
from tests.clubs.seasons.league import League, leave
from tests.history.conftest import browser_of, chop_seat_zero, in_english  # noqa: F401
from tests.support.game import Game, make_user
from tests.support.pages import shown

pytestmark = [pytest.mark.usefixtures("clock"), pytest.mark.sqlite]


@pytest.fixture
def league():
    league = League("an", "Ngoại?", "Ngoại 2?", house_rules={"instant_wins": "off"})
    game = league.table(*league.users[:2])
    league.hand = chop_seat_zero(game)
    leave(game)
    league.home, league.browser = f"/clubs/{league.club.code}/", browser_of(league.leader)
    return league


def rows_of(response):
    return list(csv.reader(response.getvalue().decode("utf-8-sig").splitlines()))


def picture_of(response):
    return json.loads(re.search(r'id="picture-contents"[^>]*>(.*?)</script>', response.text)[1])


def test_only_members_read_a_season_and_only_leaders_change_it(league):
    total = SeasonTotal.objects.first()
    reading = [
        "",
        "1/",
        "1/evenings/2027-01-04/",
        f"1/players/{total.pk}/",
        "1/standings.csv",
        "1/standings.xlsx",
    ]
    leading = ["seasons/1/end/", "take-in/", "pass-on/"]
    paths = [league.home + path for path in (*(f"seasons/{path}" for path in reading), *leading)]
    waiting = league.users[2]
    league.set_status(waiting, Member.Status.WAITING)
    for user, opened in ((league.leader, 9), (league.users[1], 6), (waiting, 0), (make_user(), 0), (None, 0)):
        browser = browser_of(user)
        assert [browser.get(path).status_code for path in paths] == [200] * opened + [403] * (9 - opened)
        if user != league.leader:
            assert {browser.post(path).status_code for path in paths[6:]} == {403}
    for path in ("2/", "9" * 30 + "/", "1/evenings/2027-01-05/", "1/evenings/2027-13-45/", "1/players/999/"):
        assert league.browser.get(f"{league.home}seasons/{path}").status_code == 404


def test_the_pages_show_standings_records_and_head_to_heads(league):
    assert "1 Ngoại 1 1 +15 +15.0/hand 2 an 1 0 −15 −15.0/hand" in shown(league.browser.get(league.home))
    season = league.browser.get(f"{league.home}seasons/1/")
    assert "Biggest chop 3 cards Ngoại Replay" in shown(season) and f"/hands/{league.hand}/" in season.text
    assert "Monday, 4 Jan 2027 1 hand · 2 players Ngoại +15" in shown(season)
    own = SeasonTotal.objects.get(user=league.leader)
    assert "Ngoại 1 0 – 1 −15" in shown(league.browser.get(f"{league.home}seasons/1/players/{own.pk}/"))
    data = league.browser.get(f"/clubs/{league.club.code}.json").json()["season"]
    assert data["standings"][0] == {"name": "Ngoại", "net": 15, "hands": 1, "wins": 1, "place": 1}


def test_a_form_that_is_sent_twice_ends_one_season(league):
    assert "Ngoại +15 1 an −15 2" in shown(league.browser.get(f"{league.home}seasons/1/end/"))
    assert "season 2 has begun" in shown(league.browser.post(f"{league.home}seasons/1/end/", follow=True))
    assert "Season 1 Ngoại +15 1 an −15 2" in shown(league.browser.get(league.home))
    league.table().quick_hand()
    page = league.browser.post(f"{league.home}seasons/1/end/", follow=True)
    assert ('id="podium"' in page.text, league.season.number) == (True, 2)
    assert "Ngoại +15 1 an −15 2" in shown(league.browser.get(f"{league.home}seasons/"))


def test_names_stay_text_in_the_files_and_the_picture(league):
    User.objects.filter(pk=league.users[1].pk).update(username="-1+Ngoại")
    Club.objects.update(name="=1</script>")
    file = league.browser.get(f"{league.home}seasons/1/standings.csv")
    head, first, _second = rows_of(file)
    assert (head[-1], first) == (
        "2027-01-04",
        ["1", "'-1+Ngoại", "15", "1", "1", "15.0", "3", "1", "15", "15"],
    )
    assert league.club.code not in file["Content-Disposition"]
    assert picture_of(league.browser.get(f"{league.home}seasons/1/"))["title"] == "=1</script>"
    league.end()
    [_head, own] = rows_of(league.browser.get("/my-data/seasons.csv"))
    assert (own[1:3], own[4:8]) == (["'=1</script>", "1"], ["2", "-15", "1", "0"])


def test_passing_results_on_asks_first_and_then_tells_every_member(league):
    _an, old, new = league.users
    path, pair = f"{league.home}pass-on/", {"old": old.pk, "new": new.pk}
    assert "Ngoại 1 +15 Ngoại 2 0 0" in shown(league.browser.get(path, pair))
    assert league.standings()[0][1] == "Ngoại"
    assert league.browser.post(path, pair).status_code == 302
    for page in (league.home, f"{league.home}seasons/1/"):
        assert "an passed the results of “Ngoại” to “Ngoại 2”." in shown(browser_of(new).get(page))
    assert "was passed on already" in shown(league.browser.post(path, pair))
    assert "not a guest of this club" in shown(league.browser.get(path, {"old": "x", "new": "9" * 30}))


def test_a_new_club_offers_to_take_in_a_sheet_only_if_its_leader_has_one():
    league = League("an", "bình")
    browser, home = browser_of(league.leader), f"/clubs/{league.club.code}/"
    assert "take-in/" not in browser.get(home).text
    Game(users=league.users, stake=0).quick_hand()
    assert "take-in/" in browser.get(home).text


def test_a_leader_takes_in_a_sheet_by_its_link(league):
    game, path = Game(users=league.users, stake=0), f"{league.home}take-in/"
    game.quick_hand()
    sheet = game.table.sheet_id
    assert league.browser.get(path).text.count('name="sheet" value=') == 1
    for typed in ("hello", "0" * 32):
        assert "There is no score sheet here" in shown(league.browser.post(path, {"sheet": typed}))
    page = shown(
        league.browser.post(path, {"sheet": f"Xem: https://x.example/sheets/{sheet}/?a=1"}, follow=True)
    )
    assert "1 hand was added." in page and "an took in a score sheet of 4 Jan 2027." in page


def test_a_large_club_takes_the_same_few_queries_and_shows_the_viewers_own_row(league):
    def queries(member):
        client, home = browser_of(member.user), f"/clubs/{member.club.code}/"
        client.get(home)
        counts = []
        for path in (home, f"{home}seasons/1/"):
            with CaptureQueriesContext(connection) as made:
                page = client.get(path)
            counts.append(len(made))
        return counts, page

    past_club.store_club(35, 100)
    last = SeasonTotal.objects.exclude(season=league.season).order_by("net", "wins", "-user").first()
    member = Member.objects.select_related("club").get(user=last.user)
    small, (large, page) = queries(Member.objects.get(user=league.users[1]))[0], queries(member)
    assert small == large
    assert (len(page.context["rows"]), page.context["rows"][-1].total) == (31, last)
    assert (len(picture_of(page)["rows"]), picture_of(page)["more"]) == (20, "and 15 more")
    with CaptureQueriesContext(connection) as made:
        part = in_club.club_season(member)
        list(part["handovers"])
    assert (len(made), part["people"], part["rows"]) == (8, 35, [*page.context["rows"][:8], (35, last)])
    assert list(audit.problems()) == []
