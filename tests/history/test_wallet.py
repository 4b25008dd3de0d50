"""The wallet shows one line for each hand, and its lines add up."""

import random
import re
from itertools import accumulate

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.features.history import wallet_lines
from games.store import operator_actions
from ledger import accounts, postings, statement
from ledger.postings import Line
from tests.history.conftest import browser_of, freeze_seat_one
from tests.support import send
from tests.support.game import RUN, Game, make_user
from tests.support.pages import shown


def lines_of(user):
    """Oldest first."""
    return [(line.last.kind, line.change, line.balance) for line in wallet_lines.page(user.wallet.pk).lines][
        ::-1
    ]


def grant(user, key, chips):
    return postings.post(key, "grant", [Line(accounts.MINT, user.wallet.pk, chips)], reason="<b>Tết")


def test_a_hand_is_one_line_with_its_postings_inside(game):
    hand_id = freeze_seat_one(game)
    winner, loser = game.users
    assert lines_of(loser) == [("welcome", 50_000, 50_000), ("settlement", -2_900, 47_100)]
    client = browser_of(loser)
    page = client.get("/wallet/")
    summary = re.sub(r"<[^>]+>", "", re.search(r"(?s)<summary class=\"line.*?</summary>", page.text)[0])
    assert winner.name in summary and "−2,900" in summary and "47,100" in summary and "20,000" not in summary
    postings_shown = "Wager held −20,000 Wager returned +20,000 Shut out −2,600 Stuck with a black 2 −300"
    assert postings_shown in shown(page) and "Welcome chips +50,000" in shown(page)
    assert page.text.count(f'href="/hands/{hand_id}/"') == 1
    assert (
        "<details open" not in page.text and "<details open" in client.get("/wallet/", {"hand": hand_id}).text
    )
    assert "no such page" in shown(client.get("/wallet/", {"before": "-1"}))


def test_a_wager_is_held_until_its_hand_ends_and_a_voided_hand_costs_nothing(game):
    me = game.users[0]
    game.deal()
    assert lines_of(me)[1:] == [("wager", -20_000, 30_000)]
    page = shown(browser_of(me).get("/wallet/"))
    assert "50,000 30,000 in the wallet, and 20,000 held as a wager" in page and "In play" in page
    operator_actions.void_hand(game.code, game.hand["id"], actor_id=None, reason="A fault")
    assert lines_of(me)[1:] == [("void", 0, 50_000)]
    page = shown(browser_of(me).get("/wallet/"))
    assert "Voided" in page and "A fault" in page and "In play" not in page


def test_what_happens_while_a_left_hand_is_played_out_does_not_show_its_wager_as_a_loss(game):
    me = game.users[1]
    game.deal()
    game.acts(RUN, "pass", "2S", "pass")
    send.leave(game.code, me.pk)
    postings.reverse(grant(me, "gift", 7), actor_id=None, reason="")
    Game(users=[me, make_user()]).quick_hand()
    game.acts("3H")
    game.settle()
    assert lines_of(me)[1:] == [
        ("grant", 7, 50_007),
        ("reversal", -7, 50_000),
        ("settlement", 2_900, 52_900),
        ("settlement", -2_900, 50_000),
    ]
    page = shown(browser_of(me).get("/wallet/"))
    assert "Not played out" in page and "Grant <b>Tết +7" in page


def test_a_wager_that_stayed_held_beyond_a_pages_reach_keeps_its_own_line_and_says_so(game):
    me = game.users[1]
    game.deal()
    postings.post("many", "grant", [Line(accounts.MINT, me.wallet.pk, 1)] * wallet_lines.REACH)
    operator_actions.void_hand(game.code, game.hand["id"], actor_id=None, reason="")
    client = browser_of(me)
    assert "With the wager that was held earlier" in shown(client.get("/wallet/"))
    assert "It came back later" in shown(client.get("/wallet/", {"after": 0}))
    assert [line.change for line in walk(me.wallet.pk, "before", None)] == [50_000, -20_000, 50, 20_000]


def make_past(wallet, steps, chance):
    """Up to three hands at a time, among postings of other kinds. Returns each settled hand's net."""
    held, nets = {}, {}
    for step in map(str, range(steps)):
        if chance.random() < 0.15:
            postings.post(step, chance.choice(["relief", "grant"]), [Line(accounts.MINT, wallet, 5)])
        elif len(held) < 3 and (not held or chance.random() < 0.3):
            held[step] = chance.randint(1, 900)
            postings.post(step, "wager", [Line(wallet, accounts.HOUSE, held[step], "wager")], reference=step)
        else:
            hand = chance.choice([*held][-2:])
            paid = [chance.randint(1, 50) for _ in range(chance.randrange(4))]
            bill = [Line(accounts.HOUSE, wallet, held.pop(hand), "wager_returned")]
            bill += [Line(wallet, accounts.HOUSE, chips, "chop") for chips in paid]
            postings.post(step, "settlement" if paid else "void", bill, reference=hand)
            nets[hand] = -sum(paid)
    return nets


def walk(wallet, cursor, start):
    pages = [wallet_lines.page(wallet, **{cursor: start})]
    while edge := pages[-1].older if cursor == "before" else pages[-1].newer:
        pages.append(wallet_lines.page(wallet, **{cursor: edge}))
    return [line for page in (pages[::-1] if cursor == "before" else pages) for line in page.lines[::-1]]


@pytest.mark.parametrize("seed", range(2))
def test_the_lines_sum_to_the_balance_wherever_the_pages_are_cut(seed, monkeypatch):
    monkeypatch.setattr(wallet_lines, "REACH", 8)
    user = make_user()
    wallet = user.wallet.pk
    nets = make_past(wallet, 60, random.Random(seed))
    monkeypatch.setattr(wallet_lines, "TRANSFERS_A_PAGE", 1000)
    lines = walk(wallet, "before", None)

    assert [line.balance for line in lines] == list(accumulate(line.change for line in lines))
    assert sum(line.change for line in lines) == accounts.balance(user.pk)
    transfers = [entry.id for entry in statement.all_entries(wallet)]
    assert sorted(entry.id for line in lines for entry in line.entries) == transfers
    whole = {line.hand_id: line.change for line in lines if line.hand_id in nets and len(line.entries) > 1}
    split = {line.hand_id for line in lines if line.lacks_wager}
    assert len(whole) > len(split) > 0
    assert all(whole[hand] == net for hand, net in nets.items() if hand not in split)
    for size in (9, 10, 13):
        monkeypatch.setattr(wallet_lines, "TRANSFERS_A_PAGE", size)
        assert walk(wallet, "before", None) == walk(wallet, "after", 0) == lines


def test_a_page_reads_only_its_own_transfers_and_those_within_reach(monkeypatch):
    monkeypatch.setattr(wallet_lines, "REACH", 4)
    monkeypatch.setattr(wallet_lines, "TRANSFERS_A_PAGE", 5)
    wallet = make_user().wallet.pk
    postings.post("many", "grant", [Line(accounts.MINT, wallet, 1)] * 100)
    middle = [entry.id for entry in statement.all_entries(wallet)][50]
    with CaptureQueriesContext(connection) as made:
        wallet_lines.page(wallet, before=middle)
    bounds = [re.search(r"(LIMIT \d|IN \((\d+, ){3,4}\d+\) ORDER BY .*)$", query["sql"]) for query in made]
    assert len(bounds) == 9 and all(bounds)
