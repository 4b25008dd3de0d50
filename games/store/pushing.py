"""Telling the web processes that watch a table."""

from django.db import transaction

from games.plumbing import push
from games.protocol import pushes


def group_of(code: str) -> str:
    return f"table.{code}"


def after_commit(code: str, news: pushes.Push) -> None:
    def send() -> None:
        push.send(group_of(code), {"type": "table", "code": code, "data": pushes.encode(news)})

    transaction.on_commit(send, robust=True)
