"""Reading a command frame. Whatever comes in, out comes a well-formed command or a reason."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

import orjson
from django.utils.translation import gettext_lazy as _

from games import bots, rules
from games.live import limits
from games.services import chat
from games.services.errors import Refusal

ID_LENGTH = 64
Check = Callable[[Any], object]


class Command(NamedTuple):
    type: str
    id: str
    fields: dict[str, Any]


def _is_text(value: Any) -> bool:
    return type(value) is str and "\0" not in value


def _is_count(value: Any) -> bool:
    return type(value) is int and 0 <= value < 2**63


def _is_flag(value: Any) -> bool:
    return type(value) is bool


def _is_seed(value: Any) -> bool:
    return _is_text(value) and re.fullmatch("[A-Za-z0-9]{0,64}", value) is not None


def _is_cards(value: Any) -> bool:
    if not _is_text(value):
        return False
    try:
        rules.check_card_names(value)
    except rules.BadCards:
        return False
    return True


_POSITION: dict[str, Check] = {"hand": _is_text, "step": _is_count}
# Each command's required fields, then its optional ones.
SHAPES: dict[str, tuple[dict[str, Check], dict[str, Check]]] = {
    "sit": ({}, {"seat": _is_count}),
    "leave": ({}, {"after_hand": _is_flag}),
    "stay": ({}, {}),
    "ready": ({}, {"seed": _is_seed, "commitment": _is_text}),
    "start": ({}, {}),
    "play": (_POSITION | {"cards": _is_cards}, {}),
    "pass": (_POSITION, {}),
    "sync": ({}, {}),
    "hint": (_POSITION, {}),
    "add_bot": ({}, {"level": bots.LEVELS.__contains__, "seat": _is_count, "fill": _is_flag}),
    "remove": ({"seat": _is_count}, {}),
    "chat": ({}, {"text": _is_text, "phrase": chat.PHRASES.__contains__}),
    "report": ({"message": _is_count}, {}),
}


def read_frame(text: str | None) -> dict[str, Any]:
    """The frame's JSON object, with a usable `id`."""
    if text is not None and len(text) > limits.FRAME_CHARACTERS:
        raise Refusal(
            "bad_message", _("A command has at most %(most)s characters."), most=limits.FRAME_CHARACTERS
        )
    try:
        frame = orjson.loads(text or "")
    except orjson.JSONDecodeError:
        frame = None
    if not isinstance(frame, dict):
        raise Refusal("bad_message", _("A command is a JSON object in a text frame."))
    if not (_is_text(frame.get("id")) and len(frame["id"]) <= ID_LENGTH):
        raise Refusal("bad_message", _("A command needs an id of up to %(most)s characters."), most=ID_LENGTH)
    return frame


def read_command(frame: dict[str, Any]) -> Command:
    kind = frame.get("type")
    if not isinstance(kind, str) or kind not in SHAPES:
        raise Refusal("bad_message", _("The command's type is missing or unknown."))
    if _too_deep(frame, limits.FRAME_DEPTH):
        raise Refusal("bad_message", _("The command is nested too deeply."))
    required, optional = SHAPES[kind]
    fields = {}
    for name, check in (required | optional).items():
        value = frame.get(name)
        if value is None and name in optional:
            continue
        if not check(value):
            raise Refusal("bad_message", _("The field “%(name)s” is missing or wrong."), name=name)
        fields[name] = value
    return Command(kind, frame["id"], fields)


def _too_deep(value: Any, room: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    inner = value.values() if isinstance(value, dict) else value
    return room == 0 or any(_too_deep(item, room - 1) for item in inner)
