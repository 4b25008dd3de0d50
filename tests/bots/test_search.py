from games.bots import choose, search
from tests.bots.hands import position

OPENING = position(0, "3S 4C 4D 5H 6S 8C 8D 10S JH QC KD AS 2C", [], playing=range(4))


def count_play_outs(monkeypatch):
    calls, real = [], search.play_out
    monkeypatch.setattr(search, "play_out", lambda *args: calls.append(args[1:2] + args[3:]) or real(*args))
    return calls


def test_the_same_view_is_searched_the_same_way(monkeypatch):
    monkeypatch.setattr(search, "CPU_SECONDS", 1000)
    calls = count_play_outs(monkeypatch)
    first, played_out = choose("hard", OPENING), list(calls)
    calls.clear()
    assert choose("hard", OPENING) == first
    assert calls == played_out
    assert 50 < len(calls) < 400


def test_a_search_that_is_out_of_time_stops_after_one_deal(monkeypatch):
    monkeypatch.setattr(search, "CPU_SECONDS", -1)
    calls = count_play_outs(monkeypatch)
    assert choose("hard", OPENING) != "pass"
    assert len(calls) <= search.CANDIDATES


def test_hard_saves_the_three_of_spades_to_double_a_sure_win():
    actions = [[0, "4C 5C 6C 7C 8C 9C 10C JC QC KC"], [1, "pass"]]
    assert choose("hard", position(0, "3S 2D 2H", actions)) == "2D 2H"
