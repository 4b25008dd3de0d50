from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from games import audit
from games.models import Hand, Participant, Site
from games.plumbing import push
from ledger import accounts, postings, statement
from ledger.models import Posting
from tests.support import send
from tests.support.game import CHOPPING, FOUR_PAIRS, RUN, Game

FREEZE = (RUN, "pass", "pass", "pass", "2S", "pass", "pass", "pass", "3H")


def lines(user):
    entries = statement.all_entries(accounts.wallet_id(user.pk))
    return [(entry.memo, entry.change) for entry in entries if entry.reference]


def test_the_deal_holds_two_hundred_stakes_or_all_that_a_player_has():
    game = Game(2, chips=[50_000, 3000])
    game.deal()
    assert game.balances() == [30_000, 0] == [game.state(seat)["balance"] for seat in (0, 1)]
    assert Hand.objects.get().escrow.balance == 23_000


def test_settlement_moves_the_chips_once_and_itemises_them():
    game = Game()
    game.deal()
    game.acts(*FREEZE)
    assert game.table.phase == "settling" and "chips" not in game.hand["result"]
    game.settle()
    game.settle()
    assert game.hand["result"]["chips"] == [9300, -2900, -3200, -3200]
    assert game.balances() == [59_300, 47_100, 46_800, 46_800]
    assert game.state(2)["balance"] == 46_800
    assert lines(game.users[2]) == [
        ("wager", -20_000),
        ("wager_returned", 20_000),
        ("frozen", -2600),
        ("rotten:red_two", -600),
    ]
    assert (Hand.objects.get().escrow.balance, Posting.objects.filter(kind="settlement").count()) == (0, 1)


def test_a_short_player_loses_just_the_wager_and_never_shows_a_debt():
    game = Game(chips=[50_000, 50_000, 2600, 50_000])
    game.deal()
    game.acts(*FREEZE)
    game.settle()
    assert game.balances() == [58_700, 47_100, 0, 46_800]
    assert ("short_funds", 600) in lines(game.users[2]) and ("short_funds", -600) in lines(game.users[0])
    assert min(entry.balance for entry in statement.all_entries(accounts.wallet_id(game.users[2].pk))) == 0


def test_a_chop_is_paid_between_its_two_players():
    game = Game()
    game.deal(CHOPPING, lead=3)
    game.acts("2H")
    game.act(1, FOUR_PAIRS)
    game.play_out()
    game.settle()
    assert ("chop", 600) in lines(game.users[1]) and ("chop", -600) in lines(game.users[3])


@pytest.mark.parametrize("by_host", [False, True])
def test_the_next_deal_waits_for_the_settlement_which_everyone_sees(monkeypatch, by_host):
    game = Game()
    game.deal()
    game.acts(*FREEZE)
    first = game.hand["id"]
    game.ready(0, 1)
    send.start(game.code, game.users[0].pk) if by_host else game.ready(2, 3)
    assert game.hand["id"] == first
    game.prepare()
    pushed = []
    monkeypatch.setattr(push, "send_here", lambda sent: pushed.append(sent["data"].hand))
    game.settle()
    assert pushed[0].result.chips[0] == 9300
    assert pushed[1].id != first and game.table.phase == "playing"
    assert Hand.objects.get(pk=first).settled_at


@pytest.fixture
def played():
    """A settled hand and a hand in play or unsettled, both fairly dealt."""
    game = Game(3)
    game.deal(None)
    game.play_out()
    game.settle()
    hand = Hand.objects.get()
    game.deal(None)
    send.leave(game.code, game.users[0].pk)
    return hand


def test_the_audit_passes_on_honest_books(played):
    out = StringIO()
    call_command("audit_ledger", stdout=out)
    assert "All agree: 2 hands" in out.getvalue()
    assert Site.load().audited_at and Site.load().audit_problems == 0


def _leak_from_escrow(hand):
    wallet = hand.players.first().account_id
    postings.post("x", "grant", [postings.Line(wallet, hand.escrow_id, 5)])


@pytest.mark.parametrize(
    ("damage", "finding"),
    [
        (lambda hand: Hand.objects.filter(pk=hand.pk).update(stake=99), "the ledger lacks"),
        (lambda hand: Hand.objects.filter(pk=hand.pk).update(result={"winner": 9}), "stored result"),
        (lambda hand: Hand.objects.filter(pk=hand.pk).update(seeds=["a", "", "", ""]), "from its seeds"),
        (lambda hand: Hand.objects.filter(pk=hand.pk).update(log=[[3, "pass", ""]]), "does not replay"),
        (lambda hand: Hand.objects.filter(pk=hand.pk).update(settled_at=None), "should not have"),
        (lambda hand: Participant.objects.filter(hand=hand).update(chips=1), "is down for"),
        (_leak_from_escrow, "should not have 5 chips"),
        (lambda hand: accounts.open_escrow("stray"), "belongs to no hand"),
    ],
)
def test_the_audit_names_what_differs(played, damage, finding):
    damage(played)
    assert any(finding in problem for problem in audit.problems())
    with pytest.raises(CommandError) as failure:
        call_command("audit_ledger", stdout=StringIO())
    assert failure.value.returncode == 1
