"""The machine's clock is set back by an hour in mid-hand."""

import time

from games.models import Pulse
from games.plumbing import pulses
from games.store import sweep
from tests.support.game import Game


def test_the_turn_starts_again_once_and_then_runs_out(wait, traveller):
    game = Game(3)
    game.deal()
    Pulse.objects.create(name=Pulse.CLOCK, at=time.time(), resumed_at=time.time())
    traveller.shift(-3600)
    sweep.sweep()
    assert game.hand["deadline"] == time.time() + 30
    assert pulses.clock_pulse(time.time()).resumed_at == Pulse.objects.get().at == time.time()
    wait(29)
    assert game.hand["step"] == 0
    wait(1)
    assert game.hand["step"] == 1
