"""Where a bot account may sit, and what its hands count for."""

import pytest

from games import audit
from games.features.daily import daily_board
from games.features.daily.models import DailyTry
from games.features.events import entering
from games.features.events.models import Event
from games.features.lobby import listing, quick_play
from games.features.ratings.models import Rating
from games.features.stats.models import Standing
from games.models import Hand, Table
from games.play import moving
from games.protocol.commands import Position
from games.store import operator_actions, seats, table_queries
from tests.daily.tries import Try
from tests.support import send
from tests.support.contest import Contest
from tests.support.game import Game, make_program, make_user, open_table, refusal
from tests.support.still_time import traveller, wait  # noqa: F401

pytestmark = pytest.mark.django_db


def test_it_neither_sits_nor_queues_until_the_host_allows_programs():
    game, program = Game(2, size=2), make_program()
    assert refusal(send.join_line, game.code, program.pk) == "no_programs"
    send.leave(game.code, game.users[1].pk)
    assert refusal(send.sit, game.code, program.pk) == "no_programs"
    send.set_terms(game.code, game.users[0].pk, programs=True)
    send.sit(game.code, program.pk)
    assert game.names[1] == program.name


def test_programs_stay_allowed_while_one_is_there_whatever_else_changes():
    host, program = make_user(), make_program()
    game = Game(users=[host, program], programs=True)
    assert refusal(send.set_terms, game.code, host.pk, programs=False) == "no_programs"
    send.set_terms(game.code, host.pk, stake=10)
    operator_actions.change_table(game.code, stake=50, size=4, turn_seconds=15, reason="")
    assert (game.table.stake, game.table.programs) == (50, True)
    send.remove(game.code, host.pk, 1)
    send.set_terms(game.code, host.pk, programs=False)
    assert not game.table.programs


@pytest.mark.parametrize("allowed", [True, False])
def test_it_does_not_sit_while_a_change_either_way_waits(allowed):
    game = Game(2, programs=allowed)
    game.deal()
    send.set_terms(game.code, game.users[0].pk, programs=not allowed)
    assert game.state()["table"]["next_terms"]["programs"] is not allowed
    assert refusal(send.sit, game.code, make_program().pk) == "no_programs"


def test_a_table_allows_programs_if_its_form_says_so_or_a_program_opens_it(client):
    for user, fields in ((make_user(), {}), (make_user(), {"programs": "on"}), (make_program(), {})):
        client.force_login(user)
        client.post("/tables/new/", {"stake": 10, "seats": 4, **fields})
    assert [table.programs for table in listing.tables()] == [False, True, True]
    assert Table.objects.get(code=quick_play.with_bots(make_program().pk)).programs


def test_play_now_neither_takes_a_program_nor_sends_anyone_where_one_may_sit(client):
    program, allowing = make_program(), open_table(make_user(), stake=100, size=4, programs=True)
    assert quick_play.with_people(make_user().pk) != allowing.code
    assert refusal(quick_play.with_people, program.pk) == "no_programs"
    client.force_login(program)
    assert "Play now is for people" in client.post("/play/now/", follow=True).text
    assert seats.table_of(program.pk) is None


def test_only_the_hands_without_it_are_rated_and_ranked_and_the_audit_holds_that():
    people, program = [make_user(), make_user()], make_program()
    game = Game(users=[*people, program], programs=True)
    assert (game.state()["table"]["rated"], game.state()["seats"][2]["rating"]) == (False, None)
    game.deal(None)
    game.play_out()
    game.settle()
    assert not Rating.objects.exists()
    assert set(Standing.objects.values_list("scope", flat=True)) == {Standing.EVERY}
    assert list(audit.problems()) == []
    Hand.objects.update(ranked=True)
    assert "a program played in it" in "".join(audit.problems())
    send.leave(game.code, program.pk)
    hand = Hand.objects.get(pk=game.quick_hand())
    assert hand.rated and hand.ranked


def test_it_plays_the_daily_deal_and_stays_off_its_board():
    tries = [Try(make_program()), Try()]
    DailyTry.objects.update(streak=1, net=5, finished_at="2027-01-04T10:00Z")
    assert [row.entry.user for row in daily_board.of().rows] == [tries[1].user]


def test_it_enters_an_event_only_if_the_organiser_allows_programs_and_is_then_seated(client):
    program = make_program()
    assert refusal(entering.join, Contest(0).id, program) == "no_programs"
    client.force_login(make_user())
    client.post("/events/new/", {"name": "Máy đấu", "rounds": 1, "hands": 1, "programs": "on"})
    assert Event.objects.get(name="Máy đấu").terms()["programs"]
    contest = Contest(2, programs=True)
    contest.enter(program)
    assert program.name in contest.start().game_of(program).names


def test_a_position_is_for_a_player_in_that_hand_at_that_step():
    game, late = Game(2), make_user()
    game.deal()
    send.sit(game.code, late.pk)
    table, asked = table_queries.current(game.code), Position(game.hand["id"], 0)
    assert moving.own_hand(table, game.users[1].pk, asked) == (table.hand, 1)
    assert refusal(moving.own_hand, table, late.pk, asked) == "not_your_turn"
    assert refusal(moving.own_hand, table, make_user().pk, asked) == "not_seated"
    assert refusal(moving.own_hand, table, game.users[1].pk, Position(asked.hand, 1)) == "stale"


@pytest.mark.sqlite
def test_a_ready_program_hurries_everyone_but_the_host_whom_only_a_person_hurries(wait):  # noqa: F811
    game = Game(users=[make_user(), make_program(), make_user()], programs=True)
    game.ready(1)
    wait(60)
    assert game.names[:3] == [game.users[0].name, game.users[1].name, None]
    send.sit(game.code, game.users[2].pk)
    game.ready(2)
    wait(60)
    assert game.names[0] is None
