"""The lessons in strategy. If a new bot disagrees with one, replace that position with a clearer one."""

import pytest
from django.test import Client

from games import bots, rules
from games.bots.view import View
from games.features.my_data import account_closing
from games.features.practice.lessons import LESSONS
from games.features.practice.models import FinishedLesson
from games.review import judging
from games.review.choices import Choice, action_of
from tests.history.conftest import browser_of
from tests.my_data.test_my_data import download, rows
from tests.support.game import make_guest, make_user
from tests.support.pages import shown

PROBLEMS = {
    f"{key} {number}": problem
    for key, lesson in LESSONS.items()
    for number, problem in enumerate(lesson.problems, 1)
}
each_problem = pytest.mark.parametrize("problem", PROBLEMS.values(), ids=PROBLEMS)


def send(client, key, position, move):
    return client.post(f"/practice/lessons/{key}/move/", {"position": position, "move": move})


def finish(client, key):
    for number, problem in enumerate(LESSONS[key].problems, 1):
        assert send(client, key, number, problem.answers[0]).json()["right"]


def done(client):
    return client.get("/practice/lessons/").context["done"]


@each_problem
@pytest.mark.sqlite
def test_the_judge_finds_the_answers_good_and_every_other_move_a_mistake(problem):
    view = View.from_json(bots.position_of(problem.record, 0))
    choice = Choice(view, next(iter(problem.tempting)))
    verdict = judging.judge(choice)
    assert verdict.mistake
    assert set(map(action_of, judging.good_moves(choice, verdict))) == set(problem.answers)


@each_problem
@pytest.mark.sqlite
def test_every_wrong_move_is_legal_and_has_a_reason(problem):
    position = problem.position
    legal = {play.text for play in position.legal_plays(0)} | ({rules.PASS} if position.pile else set())
    assert position.turn == 0 and {*problem.answers, *problem.tempting} <= legal
    assert all(problem.objection(action) for action in legal - set(problem.answers))


@pytest.mark.sqlite
def test_a_wrong_move_is_explained_and_a_right_one_is_played(db, client):
    wrong = send(client, "planning", 1, "2h").json()
    assert (wrong["right"], wrong["states"]) == (False, []) and "You have the lead already" in wrong["why"]
    right = send(client, "planning", 1, "8C").json()
    assert right["right"] and right["states"][0]["hand"]["cards"] == "10S 10C 2H"
    assert not send(client, "planning", 3, "9H").json()["right"] and done(client) == set()


@pytest.mark.sqlite
@pytest.mark.parametrize(
    ("position", "move", "error"),
    [
        (0, "8C", "bad_message"),
        ("²", "8C", "bad_message"),
        (4, "8C", "bad_message"),
        (1, "timeout", "bad_message"),
        (1, "", "not_a_combination"),
        (1, "pass", "cannot_pass"),
        (1, "3S", "not_your_cards"),
    ],
)
@pytest.mark.sqlite
def test_bad_input_gets_its_reason(db, client, position, move, error):
    response = send(client, "planning", position, move)
    assert (response.status_code, response.json()["error"]) == (400, error)


@pytest.mark.sqlite
def test_every_lesson_opens_for_a_visitor_and_no_other(db, client):
    assert list(LESSONS) == ["planning", "twos", "combinations", "passing", "blocking", "leftovers"]
    listed = client.get("/practice/lessons/").text
    for key, lesson in LESSONS.items():
        assert f'href="/practice/lessons/{key}/"' in listed
        assert len(client.get(f"/practice/lessons/{key}/").context["start"]["tasks"]) == len(lesson.problems)
    assert client.get("/practice/lessons/other/").status_code == 404
    assert send(client, "other", 1, "8C").status_code == 404
    assert send(Client(enforce_csrf_checks=True), "planning", 1, "8C").status_code == 403


@pytest.mark.parametrize("make", [make_user, make_guest])
def test_a_finished_lesson_is_kept_once_downloaded_and_goes_with_the_account(db, make):
    user = make()
    client = browser_of(user)
    for _ in range(2):
        finish(client, "planning")
        client.post("/practice/lesson/done/")
    assert done(client) == {"planning", "first"} and done(browser_of(make_user())) == set()
    assert "Learn: When to spend a 2" in shown(client.get("/practice/lessons/"))
    _header, *lines = rows(download(user, "lessons.csv"))
    assert [title for _, title in lines] == ["Planning a hand", "Your first hand"]
    account_closing.close_account(user)
    assert not FinishedLesson.objects.exists()


def test_what_a_visitor_finished_is_theirs_once_they_come_in(db, client):
    for key in LESSONS:
        finish(client, key)
    assert client.get("/practice/lessons/").context["following"] is None
    client.post("/accounts/guest/", {"username": "Lan"})
    assert set(FinishedLesson.objects.values_list("lesson", flat=True)) == done(client) == set(LESSONS)
