from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from accounts.models import User
from games import rules
from games.features.my_data import account_closing
from games.features.practice import puzzle_levels
from games.features.practice.models import PuzzleAttempt
from games.features.practice.progress import Attempt
from games.puzzles import solving
from games.puzzles.collection import puzzles
from games.puzzles.proof import Proof
from tests.backoffice.conftest import Clerk
from tests.history.conftest import browser_of
from tests.my_data.test_my_data import download, rows
from tests.support.game import make_guest, make_user
from tests.support.pages import PASSWORD, player, shown

FIRST, SECOND, THIRD = list(puzzles().values())[:3]
BAIT = next(puzzle for puzzle in puzzles().values() if puzzle.idea == "bait")


def solution_of(puzzle):
    return [move.action for move in solving.solution(puzzle) if move.seat == 0]


def send(client, puzzle, *moves):
    return client.post(f"/puzzles/{puzzle.number}/move/", {"move": moves})


@pytest.mark.sqlite
def test_a_visitor_solves_a_puzzle_move_by_move(client):
    moves = solution_of(BAIT)
    replies = [send(client, BAIT, *moves[: count + 1]).json() for count in range(len(moves))]
    assert [(each["right"], each["solved"]) for each in replies] == [
        *[(True, False)] * (len(moves) - 1),
        (True, True),
    ]
    assert replies[0]["states"][-1]["hand"]["pile"]["seat"] != 0
    last = replies[-1]["states"][-1]["hand"]
    assert (last["cards"], last["result"]["winner"], last["leftovers"]) == ("", 0, None)


@pytest.mark.sqlite
def test_the_page_shows_what_may_be_counted_on_and_not_the_solution(client):
    start = client.get(f"/puzzles/{BAIT.number}/").context["start"]
    [state] = start["states"]
    assert len(set(" ".join([*start["played"], start["unseen"], state["hand"]["cards"]]).split())) == 52
    assert [seat["cards_left"] for seat in state["seats"]] == [13 - len(c.split()) for c in start["played"]]
    assert set(start) == {"states", "played", "unseen", "level"}


@pytest.mark.sqlite
def test_a_wrong_move_gets_a_holding_and_the_play_that_beats_it(client):
    reply = send(client, FIRST, FIRST.obvious.lower(), "pass").json()
    assert not reply["right"] and reply["states"][0]["hand"]["last_action"]["action"] == FIRST.obvious
    hands, line = reply["refutation"]["hands"], reply["refutation"]["line"]
    assert [len(cards.split()) for cards in hands] == [s["cards_left"] for s in reply["states"][0]["seats"]]
    winner = line[-1][0]
    played = " ".join(action for seat, action in line if seat == winner and action != "pass")
    assert winner != 0 and rules.parse_cards(played) == rules.parse_cards(hands[winner])


@pytest.mark.sqlite
def test_a_later_move_can_be_wrong_too(client):
    puzzle, mistake = next(
        (puzzle, move.action)
        for puzzle in puzzles().values()
        for move in solving.judge(puzzle, [puzzle.solution]).moves[-1].after.choices()
        if not Proof().wins(move.after)
    )
    reply = send(client, puzzle, puzzle.solution, mistake).json()
    assert not reply["right"] and reply["refutation"]["line"][-1][0] != 0


@pytest.mark.parametrize(
    ("moves", "error"),
    [
        ([], "bad_message"),
        (["timeout"], "bad_message"),
        ([""], "not_a_combination"),
        (["\0?"], "not_your_cards"),
        ([*solution_of(FIRST), "pass"], "hand_over"),
    ],
)
@pytest.mark.sqlite
def test_bad_input_gets_its_reason_and_counts_for_nothing(moves, error):
    response = send(browser_of(make_user()), FIRST, *moves)
    assert (response.status_code, response.json()["error"]) == (400, error)
    assert not PuzzleAttempt.objects.exists()


def test_one_puzzle_is_offered_to_all_and_unknown_puzzles_are_not_found(client):
    assert 'href="/puzzles/"' in client.get("/practice/").text
    page = client.get("/puzzles/").text
    assert [number for number in puzzles() if f'href="/puzzles/{number}/"' in page] == [FIRST.number]
    assert client.get("/puzzles/next/?after=%00").url == f"/puzzles/{FIRST.number}/"
    for number in (0, 10**30):
        assert client.get(f"/puzzles/{number}/").status_code == 404
        assert client.post(f"/puzzles/{number}/move/").status_code == 404
        assert client.post(f"/puzzles/{number}/solution/").status_code == 404
    assert send(Client(enforce_csrf_checks=True), FIRST, FIRST.solution).status_code == 403


@pytest.mark.parametrize("make", [make_user, make_guest])
def test_progress_is_kept_once_and_leads_to_an_untried_puzzle(make):
    user = make()
    client = browser_of(user)
    for moves in ([FIRST.obvious], solution_of(FIRST), solution_of(FIRST)):
        send(client, FIRST, *moves)
    for moves in (solution_of(SECOND), [SECOND.obvious]):
        send(client, SECOND, *moves)
    send(client, THIRD, THIRD.obvious)
    send(client, BAIT, BAIT.solution)

    page = shown(client.get("/puzzles/"))
    assert f"Solved: 2 of {len(puzzles())}. At the first try: 1." in page
    assert client.get("/puzzles/next/").url == f"/puzzles/{list(puzzles())[3]}/"
    assert "Solved:" not in shown(browser_of(make_user()).get("/puzzles/"))
    _header, *lines = rows(download(user, "puzzles.csv"))
    assert [(int(number), bool(solved), first) for _, number, solved, first, _seen in lines] == [
        (FIRST.number, True, "0"),
        (SECOND.number, True, "1"),
        (THIRD.number, False, "0"),
    ]
    assert "2 solved of 3 tried" in shown(Clerk("superuser").see("accounts_user_change", user.pk))


@pytest.mark.parametrize(
    ("path", "fields"),
    [
        ("/accounts/login/", {"login": "an", "password": PASSWORD}),
        ("/accounts/signup/", {"username": "Bình", "password1": PASSWORD}),
        ("/accounts/guest/", {"username": "Lan"}),
    ],
)
@pytest.mark.parametrize("was_a_closed_guest", [False, True])
def test_what_a_visitor_solved_is_theirs_once_they_come_in(path, fields, was_a_closed_guest):
    player("an")
    client = browser_of(guest := make_guest() if was_a_closed_guest else None)
    if guest:
        account_closing.close_account(guest)
    client.get("/puzzles/")
    for puzzle, moves in (
        (FIRST, [FIRST.obvious]),
        (FIRST, solution_of(FIRST)),
        (SECOND, solution_of(SECOND)),
    ):
        send(client, puzzle, *moves)
    tally = f"Solved: 2 of {len(puzzles())}. At the first try: 1."
    assert f"{tally} Sign in to keep your progress" in shown(client.get("/puzzles/"))
    page = client.post(f"{path}?next=/puzzles/", fields, follow=True)
    assert page.context["user"].is_authenticated and tally in shown(page)
    client.post("/accounts/logout/")
    assert "Solved:" not in shown(client.get("/puzzles/"))


def test_signing_out_to_solve_a_puzzle_does_not_make_it_a_first_try():
    client = browser_of(player("an"))
    send(client, FIRST, FIRST.obvious)
    client.post("/accounts/logout/")
    send(client, FIRST, *solution_of(FIRST))
    client.post("/accounts/login/", {"login": "an", "password": PASSWORD})
    assert f"Solved: 1 of {len(puzzles())}. At the first try: 0." in shown(client.get("/puzzles/"))


SOLVED, MISSED = Attempt(1, 1, True), Attempt(1, None, False)


def test_the_level_follows_first_tries_and_chooses_the_grade():
    attempts, seen = {}, []
    for attempt in [MISSED, *[SOLVED] * 9, *[MISSED] * 3]:
        number = puzzle_levels.next_puzzle(attempts)
        seen.append((puzzle_levels.level_of(attempts), puzzles()[number].grade))
        attempts[number] = attempt
    assert [level for level, _ in seen] == [1, 1, 2, 3, 4, 5, 6, 7, 8, 9, 9, 8, 7]
    assert [grade for _, grade in seen] == [1, 1, 1, 1, 2, 2, 2, 3, 3, 3, 3, 3, 3]
    assert puzzles()[puzzle_levels.next_puzzle(attempts)].grade == 2


def test_easier_puzzles_do_not_raise_the_level_nor_harder_ones_lower_it():
    easy = {number: SOLVED for number, puzzle in puzzles().items() if puzzle.grade == 1}
    hard = {number: MISSED for number, puzzle in puzzles().items() if puzzle.grade == 3}
    assert puzzle_levels.level_of(easy) == puzzle_levels.level_of(easy | hard) == 4


def test_missed_puzzles_come_round_once_all_are_tried():
    attempts = dict.fromkeys(puzzles(), SOLVED) | {7: Attempt(1, None, False, solution_seen=True)}
    assert puzzle_levels.next_puzzle(attempts) is None
    attempts |= {5: MISSED, 9: MISSED}
    assert [puzzle_levels.next_puzzle(attempts, after) for after in (None, 5, 9)] == [5, 9, 5]


@pytest.mark.parametrize("make", [make_user, lambda: None])
def test_a_puzzle_solved_after_its_solution_counts_for_nothing(make):
    client = browser_of(make())
    assert send(client, FIRST, *solution_of(FIRST)).json()["level"] == 2
    assert not client.post(f"/puzzles/{FIRST.number}/solution/").json()["solution_seen"]
    assert send(client, SECOND, SECOND.obvious).json()["level"] == 1
    for puzzle in (SECOND, THIRD):  # with a wrong move before, and without
        states = client.post(f"/puzzles/{puzzle.number}/solution/").json()["states"]
        actions = [state["hand"]["last_action"] for state in states]
        reply = send(client, puzzle, *(each["action"] for each in actions if each["seat"] == 0)).json()
        assert (reply["solved"], reply["solution_seen"], reply["level"]) == (True, True, 1)
    assert f"Solved: 1 of {len(puzzles())}. At the first try: 1." in shown(client.get("/puzzles/"))


def test_a_solution_seen_while_signed_out_is_still_seen():
    client = browser_of(player("an"))
    send(client, FIRST, FIRST.obvious)
    client.post("/accounts/logout/")
    client.post(f"/puzzles/{FIRST.number}/solution/")
    client.post("/accounts/login/", {"login": "an", "password": PASSWORD})
    assert send(client, FIRST, *solution_of(FIRST)).json()["solution_seen"]


def test_progress_goes_with_a_closed_account_and_a_lapsed_guest():
    leaver, guest, stayer = make_user(), make_guest(), make_user()
    for user in (leaver, guest, stayer):
        send(browser_of(user), FIRST, *solution_of(FIRST))
    account_closing.close_account(leaver)
    User.objects.filter(pk=guest.pk).update(seen_at=timezone.now() - timedelta(days=40))
    assert account_closing.close_unseen_guests() == 0  # Solving a puzzle is playing.
    User.objects.filter(pk=guest.pk).update(seen_at=timezone.now() - timedelta(days=401))
    account_closing.close_unseen_guests()
    assert list(PuzzleAttempt.objects.values_list("user", flat=True)) == [stayer.pk]


@pytest.mark.sqlite
def test_moves_are_limited_for_each_player(settings):
    settings.ACCOUNT_RATE_LIMITS = {"practice": "1/d/key"}
    one, other = browser_of(make_user()), browser_of(None)
    assert [send(each, FIRST, FIRST.solution).status_code for each in (one, other, one)] == [200, 200, 429]
