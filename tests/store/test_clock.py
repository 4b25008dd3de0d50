import time

import pytest

from games.models import Hand, Pulse, Seat
from games.play.clock import SiteFacts
from games.play.people import presence
from games.plumbing import jobs, pulses
from games.store import sweep, writer
from tests.support.game import RUN, SERVER, Game


@pytest.fixture
def game():
    game = Game(3)
    game.deal()
    return game


def test_a_turn_lasts_thirty_seconds(game, wait):
    """Thời gian mỗi lượt đánh là 30s, trong 30s người chơi thực hiện thao tác “Đánh” hoặc “Bỏ lượt”."""
    assert game.hand["deadline"] == time.time() + 30
    wait(29.9)
    assert game.hand["step"] == 0
    game.acts("3S")
    assert game.hand["deadline"] == time.time() + 30


def test_after_thirty_seconds_the_player_passes_and_the_turn_moves_on(game, wait):
    """Hết 30s, người chơi ko thực hiện bất cứ thao tác nào thì máy sẽ tự động “Bỏ lượt”
    và nhường quyền đánh cho người kế tiếp."""
    game.acts("3S")
    wait(30)
    assert (game.hand["turn"], game.state()["seats"][1]["passed"]) == (2, True)
    assert Hand.objects.get().actions[-1] == [1, "timeout"]


def test_when_every_leader_times_out_the_last_plays_their_lowest_card(game, wait):
    for _ in range(3):
        wait(30)
    record = Hand.objects.get().record()
    assert record["actions"] == [[0, "timeout"], [1, "timeout"], [2, "3D"]]
    assert record["timed_out"] == [0, 1, 2]


def test_a_doubled_sweep_does_nothing_and_a_move_before_the_sweep_stands(game, wait, traveller):
    wait(30)
    sweep.tick(game.code, SiteFacts(time.time()))
    assert game.hand["step"] == 1
    traveller.shift(31)
    game.acts("3C")
    wait(0)
    assert Hand.objects.get().actions == [[0, "timeout"], [1, "3C"]]


def test_a_disconnected_player_keeps_their_full_turns_while_anyone_is_there(game, wait):
    game.online(2)
    for step in range(8):
        wait(29)
        assert game.hand["step"] == step
        wait(1)
    assert [seat and seat["offline"] for seat in game.state()["seats"]] == [True, True, False, None]


def test_two_minutes_after_the_last_player_went_offline_the_hand_is_played_out(game, wait):
    game.online()
    wait(119)
    assert game.hand["step"] == 1
    wait(1)
    assert game.hand["result"] is not None
    wait(1)
    wait(0)
    assert (game.table.phase, sum(game.balances())) == ("closed", 150_000)


def test_between_hands_a_seat_is_freed_after_sixty_seconds_offline(wait):
    game = Game(2)
    game.online(1)
    wait(59)
    game.online(0, 1)
    game.online(1)
    wait(59)
    assert game.names[0] is not None
    wait(1)
    assert (game.names[0], game.table.host) == (None, 1)


def test_nobody_stalls_a_table_by_never_getting_ready(wait):
    game = Game(3)
    wait(600)
    game.ready(1, 2)
    assert game.state()["seats"][0]["ready_by"] == time.time() + 60
    wait(59)
    assert game.hand is None
    wait(1)
    assert game.names[0] is None and game.hand is not None


def test_the_sweep_settles_a_hand_whose_task_was_lost(wait):
    game = Game(2)
    game.deal()
    game.acts(RUN, "pass", "3H", "pass", "2S")
    wait(1)
    assert game.hand["result"]["chips"] == [2900, -2900, 0, 0]


def test_after_the_clock_was_down_players_get_their_time_back(game, wait, traveller):
    wait(0)
    game.online()
    traveller.shift(600)
    sweep.sweep()
    sweep.sweep()
    assert (game.hand["step"], game.hand["deadline"]) == (0, time.time() + 30)
    wait(30)
    assert game.hand["step"] == 1


def pulse(name=SERVER, resumed_at=0):
    pulses.web_pulse(name, time.time(), resumed_at, 0, 0, 0)


def test_nobody_is_timed_out_while_no_web_process_is_up(game, wait):
    pulse()
    for _ in range(5):
        wait(30)
    assert game.hand["step"] == 0
    pulse("restarted", resumed_at=time.time())
    wait(0)
    assert (game.hand["step"], game.hand["deadline"]) == (0, time.time() + 30)
    assert all(seat["offline"] for seat in game.state()["seats"][:3])
    wait(0)
    assert set(Pulse.objects.values_list("name", flat=True)) == {"clock", "restarted"}


@pytest.mark.parametrize("ends_by", ["a restart", "sockets at the other"])
def test_a_web_process_that_serves_only_pages_does_not_keep_the_clock_running(game, wait, ends_by):
    def pass_seconds(seconds, *webs):
        for _ in range(seconds):
            for name, resumed_at, sockets in webs:
                pulses.web_pulse(name, time.time(), resumed_at, 0, sockets, sockets)
            wait(1)

    pass_seconds(2, (SERVER, 0, 3), ("pages", 0, 0))
    pass_seconds(60, ("pages", 0, 0))
    assert game.hand["step"] == 0
    webs = [("pages", 0, 0), ("new", time.time(), 0)] if ends_by == "a restart" else [("pages", 0, 1)]
    pass_seconds(25, *webs)
    assert game.hand["step"] == 0
    pass_seconds(8, *webs)
    assert game.hand["step"] == 1


def test_the_clock_does_not_run_ahead_of_a_web_process_that_just_died(game, wait, traveller):
    traveller.shift(28)
    pulse()
    wait(2.5)
    assert game.hand["step"] == 0
    pulse()
    wait(0)
    assert game.hand["step"] == 1


def test_the_clock_waits_for_a_web_process_that_is_behind_and_takes_that_for_no_outage(game, wait, traveller):
    deadline = game.hand["deadline"]
    traveller.shift(35)
    pulses.web_pulse(SERVER, time.time(), 0, 0, 0, 0, behind=6.5)
    wait(0)
    assert (game.hand["step"], game.hand["deadline"]) == (0, deadline)
    assert pulses.before_deal(time.time())[0] == [SERVER]  # for a deal by another process
    pulses.web_pulse(SERVER, time.time(), 0, 0, 0, 0, behind=5.5)
    wait(0)
    assert game.hand["step"] == 1


def test_a_player_with_sockets_on_two_processes_is_offline_only_when_both_say_so(game):
    user_id = game.users[0].pk
    writer.change(game.code, presence.report, "other", [user_id], arrived=user_id)
    game.online(1, 2)
    assert Seat.objects.get(user=user_id).offline_since is None
    writer.change(game.code, presence.report, "other", [])
    assert game.state()["seats"][0]["offline"]


def test_a_deadline_before_the_next_beat_gets_a_sweep_of_its_own_but_no_chain_outlives_that_beat(
    wait, monkeypatch
):
    game, queued = Game(2), []
    game.deal()
    monkeypatch.setattr(jobs, "queue", lambda *args, after: queued.append((*args, round(after, 2))))
    wait(28.5)
    assert queued == []
    wait(1)
    assert queued == [("games.sweep", time.time() + 1, 0.5)]
    sweep.sweep(until=time.time() + 0.4)
    assert len(queued) == 1


def test_every_viewer_is_told_which_actions_the_clock_made(game, wait):
    def last():
        return tuple(game.state(None)["hand"]["last_action"].values())

    assert game.hand["last_action"] is None
    seen = []
    for _ in range(4):
        wait(30)
        seen.append(last())
    assert seen == [(0, "timeout", True), (1, "timeout", True), (2, "3D", True), (0, "timeout", True)]
    game.acts("pass")
    assert last() == (1, "pass", False)
    assert [seat["timed_out"] for seat in game.state()["seats"][:3]] == [True, False, True]


def test_the_record_has_each_actions_time(game, wait):
    wait(2.5)
    game.acts("3S")
    wait(30)
    game.acts("pass")
    assert Hand.objects.get().record()["seconds"] == [2.5, 30, 0]
