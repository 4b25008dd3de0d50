"""Fixtures for tests with real commits and time that stands still. Import them into a conftest."""

from datetime import UTC, datetime
from functools import partial

import pytest
import time_machine

from tests.support.game import run_clock


@pytest.fixture(autouse=True)
def traveller(transactional_db):
    with time_machine.travel(datetime(2027, 1, 4, 3, tzinfo=UTC), tick=False) as traveller:
        yield traveller


@pytest.fixture
def wait(traveller):
    return partial(run_clock, traveller)
