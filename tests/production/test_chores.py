"""The daily chores keep a schedule of their own."""

import threading
from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from accounts.models import User
from games import audit
from harness.server import Site, wait_for
from ledger.models import Posting
from tests.support.game import make_user
from tienlen_site import tasks
from tienlen_site.operations import daily

pytestmark = pytest.mark.django_db


def hours_at_which_they_run(hours, meanwhile=lambda: None):
    start, ran = timezone.now(), []
    for hour in hours:
        with time_machine.travel(start + timedelta(hours=hour), tick=False):
            meanwhile()
            if daily.is_due():
                daily.run()
                ran.append(hour)
    return ran


def test_they_run_daily_for_an_operator_who_audits_twice_a_day():
    make_user()
    assert hours_at_which_they_run(range(0, 73, 12), audit.run) == [24, 48, 72]


def test_they_run_daily_on_a_site_of_guests_alone():
    User.objects.create(username="Khách", password="!", is_guest=True, seen_at=timezone.now())
    assert not Posting.objects.exists()
    assert hours_at_which_they_run(range(0, 49, 12)) == [24, 48]


def test_they_do_not_wait_for_the_date_of_a_clock_that_was_ahead():
    make_user()
    assert hours_at_which_they_run([1000, 1, 13, 25]) == [1000, 1, 25]


@pytest.mark.sqlite
def test_a_child_process_finds_a_data_folder_whose_path_is_relative(tmp_path):
    child = ["tienlen_site", "shell", "-v0", "-c", "from django.conf import settings; print(settings.DATA)"]
    parent = f"from games.plumbing import children; children.run(*{child}, niceness=0)"
    assert Site(tmp_path, TIENLEN_DATA="mine").shell(parent) == str(tmp_path.resolve() / "mine")


def test_the_worker_is_free_for_reviews_during_the_chores_and_does_not_start_them_twice(monkeypatch):
    started, may_end = [], threading.Event()

    def long_audit(*arguments, **options):
        started.append(threading.current_thread())
        may_end.wait(10)

    monkeypatch.setattr(daily, "is_due", lambda: True)
    monkeypatch.setattr(tasks.children, "run", long_audit)
    tasks.daily_chores(), tasks.daily_chores()
    wait_for(lambda: started)
    assert len(started) == 1 and started[0] is not threading.current_thread()
    may_end.set()
    started[0].join()
    tasks.daily_chores()
    wait_for(lambda: len(started) == 2)
