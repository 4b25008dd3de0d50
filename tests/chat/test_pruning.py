"""What the daily chores delete, and what they leave."""

from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.features.chat import chat_messages
from games.features.chat.models import ChatMessage
from games.models import Table
from games.plumbing import chunks
from games.protocol.commands import Leave
from games.store.commands import carry_out
from tests.backoffice.conftest import Clerk
from tests.support.game import Game
from tests.support.still_time import traveller  # noqa: F401
from tienlen_site.operations import daily, pruning

pytestmark = pytest.mark.django_db


def say(game, text):
    return ChatMessage.objects.create(table=game.table, user=game.users[0], seat=0, text=text).pk


def leave(game):
    for user in game.users:
        carry_out(game.code, user.pk, Leave())
    return game.code


def test_chat_goes_after_30_days_but_not_the_conversation_around_a_report(traveller):  # noqa: F811
    heated, other = Game(2), Game(1)
    said = [(say(heated, f"{number}"), say(other, "khác"))[0] for number in range(120)]
    chat_messages.report(heated.code, heated.users[1].pk, said[50])  # Its conversation spans two batches.
    shown = ChatMessage.objects.get(pk=said[50]).conversation()
    traveller.shift(timedelta(days=29, hours=23))
    newer = say(other, "mới")
    assert pruning.run()["chat messages"] == 0
    traveller.shift(timedelta(hours=2))
    daily.run()
    assert sorted(ChatMessage.objects.values_list("pk", flat=True)) == [*said[42:59], newer]
    assert ChatMessage.objects.get(reports__isnull=False).conversation() == shown
    assert pruning.run()["chat messages"] == 0


def test_a_closed_table_goes_after_30_days_unless_something_names_it(traveller):  # noqa: F811
    unused, chatted, reported, played, by_staff, still_open = (Game(2) for _ in range(6))
    say(chatted, "chào")
    chat_messages.report(reported.code, reported.users[1].pk, say(reported, "xấu"))
    played.deal()
    Clerk("moderator").do("close_table", by_staff.table.pk)
    for game in (unused, chatted, reported, played):
        leave(game)
    traveller.shift(timedelta(days=29))
    recent = leave(Game(1))
    assert pruning.run()["unused tables"] == 0
    traveller.shift(timedelta(days=2))
    assert pruning.run()["unused tables"] == 2
    kept = {reported.code, played.code, by_staff.code, still_open.code, recent}
    assert set(Table.objects.values_list("code", flat=True)) == kept


def test_rows_go_a_hundred_at_a_time_with_a_pause_outside_the_transaction(monkeypatch):
    now, pauses = timezone.now(), []
    Session.objects.bulk_create(Session(f"key{n}", "", now + timedelta(days=n - 249.5)) for n in range(251))
    monkeypatch.setattr(Session, "get_decoded", lambda session: {})
    monkeypatch.setattr(chunks.time, "sleep", lambda seconds: pauses.append(len(connection.atomic_blocks)))
    with CaptureQueriesContext(connection) as queries:
        assert pruning.run()["sessions"] == 250
    assert [q["sql"].count("'key") for q in queries if q["sql"].startswith("DELETE")] == [100, 100, 50]
    assert pauses == [len(connection.atomic_blocks)] * 2 and Session.objects.get().pk == "key250"


def test_players_are_told(client):
    client.force_login(Game(1).users[0])
    assert (
        "Chat is deleted after 30 days" in client.get("/help/data/", headers={"Accept-Language": "en"}).text
    )
