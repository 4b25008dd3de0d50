"""Health, metrics, logs, headers and the daily audit."""

import logging
import time
from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from games.models import Pulse, Site
from games.plumbing import pulses
from harness import server
from harness.server import wait_for
from ledger.models import Account
from tests.support.game import RUN, Game, make_user
from tienlen_site import logs
from tienlen_site.operations import daily


@pytest.mark.django_db
def test_healthz_needs_a_recent_tick_of_the_clock(client):
    assert client.get("/healthz").status_code == 503
    pulses.clock_pulse(time.time())
    assert client.get("/healthz", headers={"host": "10.1.2.3"}).status_code == 200
    Pulse.objects.update(at=time.time() - 11)
    assert client.get("/healthz").status_code == 503


@pytest.mark.django_db
def test_metrics_are_only_for_whoever_has_the_token(client, settings):
    game = Game(2)
    game.deal()
    game.acts(RUN, "pass", "2S", "pass", "3H")
    pulses.web_pulse("web", time.time() + 60, 0, 0, sockets=7, players=5)
    pulses.clock_pulse(time.time())
    assert client.get("/metrics", headers={"authorization": "Bearer "}).status_code == 404
    settings.METRICS_TOKEN = "token"
    assert client.get("/metrics", headers={"authorization": "Bearer guess"}).status_code == 404
    lines = client.get("/metrics", headers={"authorization": "Bearer token"}).text.splitlines()
    figures = [
        'tables{phase="settling"} 1.0',
        "sockets 7.0",
        "unsettled_hands 1.0",
        "clock_lateness_seconds 0.0",
    ]
    assert {f"tienlen_{figure}" for figure in figures} <= set(lines)


@pytest.mark.django_db
@pytest.mark.parametrize("path", ["/", "/admin/", "/nothing/"])
def test_every_document_has_a_strict_content_security_policy(client, path):
    policy = client.get(path)["Content-Security-Policy"]
    assert "default-src 'none'; script-src 'self';" in policy
    assert "unsafe" not in policy


def test_a_log_line_holds_no_card_seed_or_password_and_cannot_be_forged():
    text = f"held 10H 2♠ by {'ab' * 32} at redis://me:hunter2@host\nERROR forged"
    line = logs.Formatter().format(logging.LogRecord("games", logging.WARNING, "", 0, text, (), None))
    assert line.endswith(r"WARNING games held *** *** by *** at redis://***@host\nERROR forged")


@pytest.mark.django_db
def test_the_audit_is_due_daily_and_a_problem_is_logged_and_kept(caplog):
    user = make_user()
    assert not daily.is_due()
    with time_machine.travel(timezone.now() + timedelta(days=1, minutes=1)):
        assert daily.is_due()
        Account.objects.filter(owner=user).update(balance=1)
        daily.run()
        assert not daily.is_due()
    assert "The daily audit found 2 problems" in caplog.text
    assert Site.load().audit_problems == 2


def test_beat_starts_an_audit_that_is_due(tmp_path):
    site = server.Site(tmp_path).prepare()
    site.sql(
        "REPLACE INTO games_site (id, maintenance, notice, audited_at, audit_problems, chores_at)"
        " VALUES (1, 0, '', datetime('now'), 0, '2020-01-01 00:00:00')"
    )
    with site:
        wait_for(lambda: "The daily audit found that the books agree" in site.log())
