"""A hand as staff and its players see it: its bill, its short number, and who was in it."""

import re

import pytest

from backoffice.reports import bills
from games.features.my_data.account_closing import close_account
from games.models import Hand
from ledger.models import Posting
from tests.backoffice.conftest import finished_game
from tests.history.conftest import browser_of
from tests.support.game import Game, make_user
from tests.support.pages import shown


def test_the_bill_with_short_funds_adds_up_to_what_each_won_or_lost(support):
    game = Game(2, chips=[50_000, 2_600])
    game.quick_hand()
    page = support.see("games_hand_change", game.hand["id"])
    assert shown(page).count("Not paid: beyond a loser's wager −300") == 1
    for player, chips in zip(page.context["hand"].players.all(), [2_600, -2_600], strict=True):
        lines = page.context["bill"]
        assert sum(line.chips * ((line.payee == player) - (line.payer == player)) for line in lines) == chips
        assert player.chips == chips


@pytest.mark.parametrize(("spared", "count"), [((5, 2, -7, 0), 2), ((7, -2, -5, 0), 2), ((5, 2, -3, -4), 4)])
def test_what_was_not_paid_adds_up_for_each_of_several_players(spared, count):
    lines = list(bills._unpaid(dict(enumerate(spared))))
    assert len(lines) == count
    for seat, chips in enumerate(spared):
        assert sum(line.chips * ((line.payee == seat) - (line.payer == seat)) for line in lines) == chips


def test_every_page_shortens_a_hands_number_alike_and_the_searches_find_it(support):
    game, _other = finished_game(), finished_game()
    hand = Hand.objects.get(pk=game.hand["id"])
    player = browser_of(game.users[0])
    for page in (
        player.get("/wallet/"),
        player.get(f"/hands/{hand.pk}/"),
        support.see("games_hand_change", hand.pk),
    ):
        assert set(re.findall(r"[Hh]and ([0-9a-f]{4,})", page.text)) == {hand.pk[:6]}
    short = hand.pk[:6]
    for text in (
        short,
        f"Ván {short}",
        f"#{short.upper()}",
        hand.pk[:8],
        f"https://x.vn/hands/{hand.pk}/?step=3",
    ):
        assert support.listed("games_hand", q=text) == [hand]
        assert set(support.listed("ledger_posting", q=text)) == set(Posting.objects.filter(reference=hand.pk))


@pytest.mark.parametrize("number", ["facade", "000002"])
def test_a_short_number_that_is_also_a_name_or_a_postings_number_finds_both(support, monkeypatch, number):
    named = finished_game(users=[make_user(number), make_user()])
    with monkeypatch.context() as patch:
        patch.setattr("games.store.facts.new_hand_id", lambda: number + "0" * 26)
        numbered = finished_game()
    assert {hand.pk for hand in support.listed("games_hand", q=number)} == {
        named.hand["id"],
        number + "0" * 26,
    }
    assert {p.reference for p in support.listed("ledger_posting", q=number)} >= {numbered.hand["id"]}


def test_closed_accounts_are_told_apart_and_only_staff_can_follow_one(
    support, django_capture_on_commit_callbacks
):
    def marks_in(*texts):
        [found] = {frozenset(re.findall(r"(#[0-9A-F]{5}) \(", text)) for text in texts}
        assert len(found) == 2 and not any("Xuân" in text for text in texts)
        return found

    game = Game(users=[make_user(name) for name in ("Còn Lại", "Xuân Một", "Xuân Hai")])
    hand_ids = [game.quick_hand(), game.quick_hand()]
    with django_capture_on_commit_callbacks(execute=True):
        for user in game.users[1:]:
            close_account(user)
    player, state = browser_of(game.users[0]), game.state()
    first, last = (
        marks_in(player.get(f"/hands/{pk}/").text, player.get(f"/hands/{pk}.json").text) for pk in hand_ids
    )
    assert marks_in(str(state["hand"])) == last
    assert all(mark in player.get("/history/").text for mark in first | last)
    sheet = marks_in(player.get(f"/sheets/{game.table.sheet_id}/").text, str(state["sheet"]))
    pages = [("games_hand_change", pk) for pk in hand_ids] + [
        ("games_hand_changelist",),
        ("accounts_user_changelist",),
    ]
    office = marks_in(*(support.see(*page).text for page in pages))
    assert len({first, last, sheet, office}) == 4
    assert support.listed("accounts_user", q=game.users[1].office_name.lower()) == [game.users[1]]
