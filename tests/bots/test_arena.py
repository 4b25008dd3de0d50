import subprocess
import sys

import pytest

from games.bots import search
from games.bots.weights import tuned
from harness import arena
from harness.server import ROOT
from tests.bots.hands import every_scoring


@every_scoring
def test_rotating_the_seats_cancels_the_cards_between_equal_bots(scoring):
    score = arena.match("normal", "normal", 5, "test", players=3, scoring=scoring)
    assert score.nets == pytest.approx([0] * 5)
    assert score.firsts == pytest.approx([1 / 3] * 5)


@every_scoring
def test_normal_beats_easy(scoring):
    mean, error = arena.interval(arena.match("normal", "easy", 40, "test", scoring=scoring).nets)
    assert mean - error > 0


def test_hard_beats_easy(monkeypatch):
    monkeypatch.setattr(search, "CPU_SECONDS", 1000)
    mean, error = arena.interval(arena.match("hard", "easy", 15, "test").nets)
    assert mean - error > 0


def test_the_report_gives_intervals_over_deals():
    text = arena.report(
        arena.Score([0.25, 0.75], [1.0, 3.0], {"hard": [0.01, 0.03]}), players=4, unit="cards"
    )
    assert "first places: 50.0% ± 49.0%" in text
    assert "net cards a hand: +2.00 ± 1.96" in text
    assert "mean 20.0 ms, max 30.0 ms" in text


def test_tuning_writes_the_weights_of_one_scoring_and_keeps_the_others(monkeypatch, tmp_path):
    before, file = tuned(), tmp_path / "weights.json"
    options = ["--scoring", "places", "--rounds", "1", "--hands", "3", "--resume", "--out", file]
    subprocess.run([sys.executable, "-m", "benchmarks.tune_bots", *options], cwd=ROOT, check=True)
    monkeypatch.setattr("games.bots.weights.WEIGHTS_FILE", file)
    assert {scoring: weights == before[scoring] for scoring, weights in tuned().items()} == {
        "cards": True,
        "places": False,
        "winner_takes_all": True,
    }
