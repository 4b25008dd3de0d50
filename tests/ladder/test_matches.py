import time

import pytest
from django.test import Client

from games import rules
from games.features.friends import invitation_targets
from games.features.ladder import audit, matches
from games.features.ladder.models import LadderMatch
from games.features.my_data import account_closing
from games.models import Hand, Table
from games.play import staff
from games.play.events import VoidOrder
from games.protocol import commands
from games.store import after_restore, cache, loading, seats, settlement, table_queries, writer
from games.store.commands import carry_out
from tests.ladder.climbing import Climber
from tests.support import send
from tests.support.game import RUN, Game, make_guest, make_program, make_user, refusal

FIRST_RUNG = ["Bé Bắp [bot]", "Nhóc Mít [bot]", "Cô Út [bot]"]


def state_of(climber):
    return table_queries.snapshot(climber.code).state_for(climber.user.pk, time.time())


@pytest.mark.parametrize("make", [make_guest, make_program])
def test_a_match_is_an_ordinary_fair_deal_against_named_bots_with_no_clock(make):
    climber = Climber(make()).sit()
    assert [climber.progress[key] for key in ("rung", "rungs", "won")] == [1, 8, 0]
    send.ready(climber.code, climber.user.pk, seed="mine")
    state = state_of(climber)
    assert [(seat.name, seat.bot) for seat in state.seats[1:]] == [(name, "easy") for name in FIRST_RUNG]
    assert (state.table.chips, state.table.clock, state.table.host, state.sheet.target) == (
        False,
        False,
        None,
        4,
    )
    hand = Hand.objects.get()
    assert hand.seeds[0] == "mine" and hand.opening
    rules.verify_deal(rules.Record.from_json(hand.record()))
    assert refusal(carry_out, climber.code, climber.user.pk, commands.SetPace(untimed=False)) == "not_host"


@pytest.mark.parametrize(
    ("winners", "place", "rung"), [((0, 0, 0, 1), 1, 2), ((0, 1, 2, 3), 1, 2), ((1, 1, 1, 0), 2, 1)]
)
def test_first_place_opens_the_next_rung_even_when_it_is_shared(winners, place, rung):
    climber = Climber().sit().hands(*winners[:3])
    assert (climber.progress["rung"], state_of(climber).table.ladder.won) == (1, None)
    first = climber.hands(winners[3]).code
    assert (climber.row.place, climber.progress["rung"]) == (place, rung)
    assert state_of(climber).table.ladder.won == (place == 1)
    assert climber.sit().code != first and climber.row.rung == rung
    assert Table.objects.get(code=first).phase == "closed"
    assert list(audit.problems()) == []


def test_an_open_rung_can_be_played_again_and_a_shut_one_cannot():
    climber = Climber().sit().hands(0, 0, 0, 0)
    second = climber.sit().code
    assert climber.sit(rung=1).hands(1, 1, 1, 1).progress["rung"] == 2
    assert [(one["matches"], one["wins"], one["table"]) for one in climber.progress["ladder"][:2]] == [
        (2, 1, None),
        (0, 0, second),
    ]
    assert "Win rung 2 first" in climber.client.post("/ladder/", {"rung": 3}, follow=True).text
    for wrong in ("0", "9", "x"):
        answer = climber.client.post("/ladder/", {"rung": wrong})
        assert answer.status_code == 400 and "rungs 1 to 8" in answer.text
    assert LadderMatch.objects.count() == 3


def test_the_top_rung_stays_the_current_one():
    climber = Climber().reach(8).hands(0, 0, 0, 0)
    assert (climber.progress["rung"], climber.progress["won"]) == (8, 8)
    assert "You have won every rung" in climber.client.get("/ladder/").text
    assert climber.sit().row.rung == 8


def test_leaving_keeps_the_same_cards_overnight_while_the_player_sits_elsewhere(wait):
    climber = Climber().sit().deal()
    climber.acts(RUN, "pass")
    code, before = climber.code, climber.table.hand
    climber.leave()
    assert Table.objects.get(code=code).parked and seats.table_of(climber.user.pk) is None
    elsewhere = Game(users=[climber.user, make_user()])
    assert refusal(matches.seat, climber.user.pk) == "already_seated"
    send.leave(elsewhere.code, climber.user.pk)
    wait(36 * 3600)
    cache.drop(code)
    after = climber.sit().table.hand
    assert (climber.code, after.id, after.position) == (code, before.id, before.position)


def test_closing_the_page_plays_no_turn_and_shows_no_deadline(wait):
    climber = Climber().sit().deal().online(False)
    assert seats.whereabouts(climber.user.pk).deadline is None
    wait(3600)
    assert Table.objects.get(code=climber.code).parked and climber.table.hand.log == ()


def test_leaving_before_the_last_hand_is_settled_dodges_nothing():
    climber = Climber().sit().hands(1, 1, 1).deal()
    climber.finish_hand()
    climber.leave()
    settlement.settle(climber.code)
    assert (climber.row.hands, climber.row.place, climber.table.phase) == (4, 2, "closed")


def test_a_voided_hand_does_not_count_and_a_closed_table_frees_the_rung():
    climber = Climber().sit().hands(0).deal()
    writer.change(climber.code, staff.void_hand, climber.table.hand.id, VoidOrder(None, "why"))
    climber.deal().leave()
    assert after_restore.run() == 1 and climber.row.hands == 1
    stopped = climber.code
    writer.change(stopped, staff.close, "why")
    assert climber.sit().code != stopped and climber.progress["ladder"][0]["matches"] == 0
    assert list(audit.problems()) == []


def test_nobody_else_can_see_it_sit_at_it_or_be_invited_to_it(admin_client):
    climber = Climber().sit()
    for client in (Client(), Climber().client, admin_client):
        assert client.get(f"/tables/{climber.code}/").status_code == 404
    assert refusal(send.sit, climber.code, make_user().pk) == "no_such_table"
    assert invitation_targets.own_table(climber.user.pk) is None
    page = admin_client.get(f"/admin/games/table/{climber.table.id}/").text
    assert "The ladder · Rung 1" in page and "Watch as a spectator" not in page
    other, listed = Game(1).code, admin_client.get("/admin/games/table/?kind=ladder").text
    assert climber.code in listed and other not in listed


def test_the_opponents_keep_their_names_in_rows_and_on_pages():
    climber = Climber().sit().hands(0)
    get, table = climber.client.get, loading.load(climber.code)
    assert table.sheet == climber.table.sheet
    assert [total.name for total in table.sheet.totals[1:]] == FIRST_RUNG
    assert get(f"/hands/{table.hand.id}.json").json()["names"][1:] == FIRST_RUNG
    assert "Nhóc Mít (bot)" in get(f"/sheets/{table.sheet.id}/").text
    assert table.hand.id in get("/history/", {"opponent": "be bap"}).text
    assert table.hand.id not in get("/history/", {"opponent": "Tèo"}).text
    climber.leave()
    assert climber.client.post(f"/hands/{table.hand.id}/again/").url == "/ladder/?rung=1"


def test_a_visitor_gives_a_name_and_is_seated(client):
    assert client.get("/ladder.json").json()["rung"] == 1 and "Bé Bắp" in client.get("/ladder/").text
    named = client.post(client.post("/ladder/").url, {"username": "an"}, follow=True)
    assert 'id="resume"' in named.text
    assert (
        client.post("/ladder/").url == client.post("/ladder/").url == f"/tables/{Table.objects.get().code}/"
    )


def test_matches_are_downloaded_audited_and_erased():
    climber = Climber().sit().hands(0, 0, 0, 0)
    net = climber.row.net
    assert (
        f",1,4,{net},1,{climber.table.sheet.id}"
        in climber.client.get("/my-data/ladder.csv").getvalue().decode()
    )
    climber.sit().deal()
    LadderMatch.objects.filter(rung=1).update(place=2)
    assert [text.split(": ")[1] for text in audit.problems()] == [
        "it has place 2, but the sheet gives 1.",
        "the rung below it was never won.",
    ]
    account_closing.close_account(climber.user)
    assert not LadderMatch.objects.exists() and Table.objects.get(code=climber.code).parked
