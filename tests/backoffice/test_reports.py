import csv
import io
import time
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from backoffice.admin.base import CappedPaginator
from backoffice.reports import export, flows
from games import audit
from games.models import Hand, Participant, Pulse
from ledger.accounts import HOUSE
from ledger.models import Account, Posting, Transfer
from tests.backoffice.conftest import errors, finished_game, live_game
from tests.backoffice.test_roles import LISTS
from tests.support.game import Game, make_user


def test_the_overview_accounts_for_every_chip(cashier):
    unsettled, playing = live_game(), live_game()
    unsettled.play_out()
    cashier.move("grant", playing.users, "1k")
    cashier.move("deduct", playing.users[:1], "300")
    cashier.do("reverse", Posting.objects.get(kind="deduction").pk)
    for name, age, players in (("clock", 100, 0), ("web", 0, 4), ("dead web", 100, 9)):
        Pulse.objects.create(name=name, at=time.time() + (-age or 100), players=players)
    audit.run()

    page = cashier.see("index")
    shown = page.context
    assert [chips for _, chips in shown["issued_by_kind"]] == [250_000, 0, 2000, -300, 300]
    assert (shown["in_wallets"], shown["in_escrow"], shown["issued"]) == (172_000, 80_000, 252_000)
    counts = ("players_online", "open_tables", "playing_tables", "unsettled_hands", "clock_is_late")
    assert [shown[name] for name in counts] == [4, 2, 1, 1, True]
    assert "The books agree." in page.text


def test_today_begins_at_midnight_in_vietnam(support, time_machine):
    time_machine.move_to("2027-01-05 16:59:00+00:00", tick=False)
    live_game()
    time_machine.shift(120)
    live_game()
    support.force_login(support.user)
    assert support.see("index").context["hands_today"] == 1


def played(table, nets, days_ago=0):
    """Only the rows that the report reads: a hand and each player's net."""
    when = timezone.now() - timedelta(days=days_ago)
    hand = Hand.objects.create(
        table=table, stake=1, opening=False, escrow_id=HOUSE, seeds=[], deal=[], lead=0, dealt_at=when
    )
    for seat, (user, chips) in enumerate(nets.items()):
        Participant.objects.create(hand=hand, seat=seat, user=user, account_id=HOUSE, wager=1, chips=chips)


def test_a_farm_heads_the_one_sided_flows_and_even_play_is_not_listed(support):
    table = Game(1).table
    farmer, mule1, mule2, even1, even2, fish, shark, old = (make_user() for _ in range(8))
    played(table, {farmer: 70_000, mule1: -40_000, mule2: -30_000})
    played(table, {farmer: -1000, mule1: 1000})
    played(table, {even1: 100_000, even2: -100_000})
    played(table, {even1: -26_000, even2: 26_000})
    played(table, {fish: -120_000, shark: 90_000, None: 30_000})
    played(table, {old: -50_000, farmer: 50_000}, days_ago=8)
    assert support.see("flows").context["flows"] == [
        flows.Flow(mule1, farmer, 1, 40_000, 1000, 2),
        flows.Flow(mule2, farmer, 1, 30_000, 0, 2),
        flows.Flow(fish, shark, 1, 90_000, 0, 1),
    ]
    assert [flow.giver for flow in support.see("flows", days=9, least="45k").context["flows"]] in (
        [old, fish],
        [fish, old],
    )
    assert errors(support.see("flows", days="x", least=1))


def exported(clerk, **days):
    text = b"".join(clerk.see("export", **{"first_day": "", **days})).decode()
    assert text.startswith("\ufeff"), "Excel needs the mark to read Vietnamese"
    return list(csv.DictReader(io.StringIO(text[1:])))


def test_the_export_holds_every_transfer_and_adds_up_to_the_balances(cashier, monkeypatch):
    monkeypatch.setattr(export, "BATCH", 3)
    finished_game()
    cashier.move("grant", [make_user("-Bình")], "5", reason='=HYPERLINK("x")')
    rows = exported(cashier)
    assert len(rows) == Transfer.objects.count()
    for account in Account.objects.all():
        net = [
            int(r["amount"]) * ((int(r["to_account"]) == account.pk) - (int(r["from_account"]) == account.pk))
            for r in rows
        ]
        assert sum(net) == account.balance
    assert (rows[-1]["to_player"], rows[-1]["reason"]) == ("'-Bình", '\'=HYPERLINK("x")')


def test_the_export_takes_whole_days_in_vietnam(support, time_machine):
    for name, at in (
        ("early", "04 16:59:59"),
        ("first", "04 17:00:00"),
        ("last", "05 16:59:59"),
        ("late", "05 17:00:00"),
    ):
        time_machine.move_to(f"2020-01-{at}+00:00", tick=False)
        make_user(name)
    rows = exported(support, first_day="2020-01-05", last_day="2020-01-05")
    assert [row["to_player"] for row in rows] == ["first", "last"]
    assert "after the last day" in errors(
        support.see("export", first_day="2020-01-06", last_day="2020-01-05")
    )
    assert errors(support.see("export", first_day="0001-01-01"))


def test_the_lists_make_no_more_queries_for_more_rows(superuser):
    def counts():
        game = finished_game()
        superuser.do("change_table", game.table.pk, stake=5, size=4, turn_seconds=15)
        superuser.move("grant", game.users, "5")
        found = []
        for model in LISTS:
            with CaptureQueriesContext(connection) as queries:
                superuser.see(f"{model}_changelist")
            found.append(len(queries))
        return found

    assert counts() == counts()


@pytest.mark.parametrize(("cap", "says_so"), [(2, True), (100, False)])
def test_a_list_that_stops_counting_says_so(support, monkeypatch, cap, says_so):
    monkeypatch.setattr(CappedPaginator, "CAP", cap)
    make_user(), make_user()
    assert ("Only the first" in support.see("ledger_posting_changelist").text) == says_so
