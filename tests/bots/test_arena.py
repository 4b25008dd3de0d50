import subprocess
import sys

import pytest

from games.bots import search
from games.bots.weights import tuned
from harness import arena
from harness.server import ROOT


def test_rotating_the_seats_cancels_the_cards_between_equal_bots():
    score = arena.match("normal", "normal", 5, "test", players=3)
    assert score.nets == pytest.approx([0] * 5)
    assert score.firsts == pytest.approx([1 / 3] * 5)


def test_normal_beats_easy():
    mean, error = arena.interval(arena.match("normal", "easy", 40, "test").nets)
    assert mean - error > 0


def test_hard_beats_easy(monkeypatch):
    monkeypatch.setattr(search, "CPU_SECONDS", 1000)
    mean, error = arena.interval(arena.match("hard", "easy", 15, "test").nets)
    assert mean - error > 0


def test_the_report_gives_intervals_over_deals():
    text = arena.report(arena.Score([0.25, 0.75], [1.0, 3.0], {"hard": [0.01, 0.03]}), players=4)
    assert "first places: 50.0% ± 49.0%" in text
    assert "net cards a hand: +2.00 ± 1.96" in text
    assert "mean 20.0 ms, max 30.0 ms" in text


def test_tuning_writes_weights_that_the_planner_can_load(monkeypatch, tmp_path):
    before, file = tuned(), tmp_path / "weights.json"
    options = ["--rounds", "1", "--hands", "3", "--resume", "--out", file]
    subprocess.run([sys.executable, "-m", "benchmarks.tune_bots", *options], cwd=ROOT, check=True)
    monkeypatch.setattr("games.bots.weights.WEIGHTS_FILE", file)
    assert tuned() != before
