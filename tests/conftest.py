import pytest

from harness.server import Site

pytest_plugins = ["tests.support.ledger_guards", "tests.support.selection"]


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """One real server for the whole run, so give each test's players names of their own."""
    with Site(
        tmp_path_factory.mktemp("site"), DJANGO_SETTINGS_MODULE="tests.support.quick_settings"
    ) as running:
        yield running


@pytest.fixture
def no_worker(monkeypatch):
    monkeypatch.setattr("games.plumbing.jobs.queue", lambda *args, **options: None)
