"""Telling the web processes that watch a table."""

from django.conf import settings
from django.db import transaction

from games.plumbing import push
from games.protocol import pushes


def group_of(code: str) -> str:
    return f"table.{code}"


def after_commit(code: str, news: pushes.Push) -> None:
    def send() -> None:
        data = pushes.encode(news) if settings.REDIS_URL else news  # In one process the value itself will do.
        push.send(group_of(code), {"type": "table", "code": code, "data": data})

    transaction.on_commit(send, robust=True)
