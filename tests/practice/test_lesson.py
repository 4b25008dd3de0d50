import pytest

from games import rules
from games.features.practice.lesson import LESSON
from games.models import Table
from tests.history.conftest import freeze_seat_one
from tests.support import send
from tests.support.game import Game, make_user

ANSWERS = [next(iter(task.answers)) for task in LESSON.tasks]


def judge(client, *moves):
    return client.get("/practice/lesson.json", {"move": moves}, headers={"accept-language": "en"}).json()


def test_the_lesson_is_a_whole_hand_that_the_referee_accepts_and_nothing_is_stored(
    db, client, django_assert_num_queries
):
    with django_assert_num_queries(0):
        replies = [judge(client, *ANSWERS[: count + 1]) for count in range(len(ANSWERS))]
    assert [reply["task"] and reply["task"]["hint"] for reply in replies] == [*ANSWERS[1:], None]
    hands = [state["hand"] for reply in replies for state in reply["states"]]
    actions = [[hand["last_action"]["seat"], hand["last_action"]["action"]] for hand in hands]
    line = rules.referee(LESSON.record.to_json() | {"actions": actions})
    assert hands[-1]["result"] == line | {"chips": [net * 10 for net in line["net"]]}
    assert line["winner"] == 0
    assert {payment["reason"] for payment in line["payments"]} == {"chop", "cards_left", "rotten"}


@pytest.mark.parametrize(
    ("done", "move", "error"),
    [
        (0, "pass", "cannot_pass"),
        (0, "3S 9H", "not_a_combination"),
        (0, "2S", "not_your_cards"),
        (0, "\0?", "not_your_cards"),
        (0, "timeout", "bad_message"),
        (1, "9H", "does_not_beat"),
        (1, "2H", "not_the_answer"),
        (6, "pass", "not_the_answer"),
        (8, "pass", "hand_over"),
    ],
)
def test_a_wrong_move_gets_its_reason(db, client, done, move, error):
    reply = judge(client, *ANSWERS[:done], move)
    assert reply["error"] == error and reply["message"]


def test_newcomers_are_offered_the_lesson(db, client):
    offer = 'href="/practice/lesson/"'
    assert offer in client.get("/").text and offer in client.get("/rules/").text
    assert client.get("/practice/other/").status_code == 404
    client.force_login(make_user())
    assert offer in client.get("/").text
    game = Game(2)
    freeze_seat_one(game)
    send.leave(game.code, game.users[0].pk)  # Their own table would be offered first.
    client.force_login(game.users[0])
    assert offer not in (page := client.get("/").text) and 'href="/daily/"' in page


@pytest.mark.parametrize("signed_in", [False, True])
def test_it_leads_to_a_first_hand_with_no_clock_and_no_chips(db, client, signed_in):
    assert 'name="clock" value="off"' in client.get("/practice/lesson/").text
    fields = {"level": "easy", "clock": "off"}
    if signed_in:
        client.force_login(make_user())
    else:  # The tap is kept while they give a name.
        detour = client.post("/play/bots/", fields).url
        fields = client.post(detour, {"username": "Lan"}, follow=True).context["fields"]
    client.post("/play/bots/", fields)
    table = Table.objects.get()
    assert (table.turn_seconds, table.stake, table.seats.filter(bot="easy").count()) == (0, 0, 3)
