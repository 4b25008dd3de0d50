"""The lobby's tables as HTML. A row costs a millisecond to draw, and most are the same for many visitors."""

from functools import lru_cache
from typing import NamedTuple

import msgspec
from django.conf import settings
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.safestring import SafeString
from msgspec.structs import asdict

from accounts.models import User
from games import rules
from games.pages.house_rules import named
from games.protocol.frames import ListedTable


class Sitter(NamedTuple):
    name: str
    avatar: str


def draw(table: ListedTable | None, user: User, funds: int) -> SafeString:
    """Without a table, the blank row that lobby.js fills."""
    dear = table is not None and table.least_funds > funds
    viewer = (user.is_guest, user.is_bot, dear)
    return _draw(msgspec.json.encode(table), *viewer, settings.TURN_SECONDS, translation.get_language())


@lru_cache(maxsize=512)
def _draw(
    listed: bytes, guest: bool, program: bool, dear: bool, turn_seconds: int, _language: str
) -> SafeString:
    table = msgspec.json.decode(listed, type=ListedTable | None)
    context = {"guest": guest, "program": program, "dear": dear, "turn_seconds": turn_seconds}
    return render_to_string("lobby/table_row.html", context | {"table": table and _parts(table)})


def _parts(table: ListedTable) -> dict[str, object]:
    people = [Sitter(name, avatar) for name, avatar in zip(table.names, table.avatars, strict=True)]
    bots = [Sitter("", f"bot-{number}") for number in range(table.bots)]
    chairs = [*people, *bots, *[None] * table.seats][: table.seats]
    unit = rules.scoring_of(rules.HouseRules.from_json(table.house_rules)).unit if table.chips else "none"
    name = named(table.house_rules)
    return {**asdict(table), "chairs": chairs, "unit": unit, "rules": [name.title, *name.differences]}
