"""A hand as its deal and its actions, and the referee that judges one."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeGuard

from .cards import HAND_SIZE, Cards, check_card_names, format_cards, parse_cards
from .errors import BadCards, BadHouseRules, BadRecord, IllegalAction, shown
from .house_rules import DEFAULT, HouseRules
from .position import PASS, TIMEOUT, Position

FORMAT = 1


@dataclass(frozen=True, slots=True)
class Record:
    deal: Sequence[Cards | None]
    lead: int
    opening: bool
    rules: HouseRules = DEFAULT
    actions: Sequence[tuple[int, str]] = ()
    fairness: Any = None  # As written in the record: only `verify_deal` needs it, and checks it.

    @classmethod
    def from_json(cls, obj: object) -> "Record":
        if isinstance(obj, BadRecord):  # What `read_records` gives for text that is not JSON.
            raise obj
        if not isinstance(obj, dict):
            raise BadRecord(f"A record must be a JSON object, not {shown(obj)}.")
        version = obj.get("format", FORMAT)
        if not _is_int(version) or version != FORMAT:
            raise BadRecord(f"format must be {FORMAT}, not {shown(version)}.")
        if missing := [key for key in ("deal", "lead", "opening", "actions") if key not in obj]:
            raise BadRecord(f"The record lacks {', '.join(missing)}.")
        deal, lead, opening = _deal(obj["deal"]), obj["lead"], obj["opening"]
        if not _is_seat(lead, deal) or deal[lead] is None:
            raise BadRecord(f"lead must be a seat that was dealt in, not {shown(lead)}.")
        if not isinstance(opening, bool):
            raise BadRecord(f"opening must be true or false, not {shown(opening)}.")
        try:
            rules = HouseRules.from_json(obj.get("house_rules"))
        except BadHouseRules as error:
            raise BadRecord(str(error)) from None
        if not isinstance(obj["actions"], list | tuple):
            raise BadRecord(f"actions must be a list, not {shown(obj['actions'])}.")
        actions = tuple(_action(number, entry, deal) for number, entry in enumerate(obj["actions"]))
        return cls(deal, lead, opening, rules, actions, obj.get("fairness"))

    def to_json(self) -> dict[str, Any]:
        deal = [format_cards(hand) if hand else None for hand in self.deal]
        obj = write_record(deal, self.lead, self.opening, self.rules.to_json(), self.actions)
        return obj if self.fairness is None else {**obj, "fairness": self.fairness}

    def replay(self) -> Position:
        """The position after every action. Raises `IllegalAction` at the first that the rules refuse."""
        position = Position.start(self.deal, self.lead, opening=self.opening, rules=self.rules)
        for seat, action in self.actions:
            position = position.apply(seat, action)
        return position

    def positions(self) -> Iterator[Position]:
        """The position at the deal and after each action."""
        position = Position.start(self.deal, self.lead, opening=self.opening, rules=self.rules)
        yield position
        for seat, action in self.actions:
            position = position.apply(seat, action)
            yield position


def write_record(
    deal: Sequence[str | None],
    lead: int,
    opening: bool,
    house_rules: Mapping[str, str | bool],
    actions: Sequence[Sequence[Any]],
) -> dict[str, Any]:
    """A record's JSON from its parts as text. Nothing is checked, so a damaged hand can still be exported."""
    return {
        "format": FORMAT,
        "opening": opening,
        "lead": lead,
        "house_rules": house_rules,
        "deal": deal,
        "actions": [[entry[0], entry[1]] for entry in actions],
    }


def referee(obj: object) -> dict[str, Any]:
    """The referee's line for one record."""
    try:
        return Record.from_json(obj).replay().line()
    except BadRecord as error:
        return {"error": "bad_record", "message": str(error)}
    except IllegalAction as error:
        return {"error": error.code, "action": error.step}


def _is_int(value: object) -> TypeGuard[int]:
    return isinstance(value, int) and not isinstance(value, bool)


def _is_seat(value: object, deal: Sequence[Cards | None]) -> bool:
    return _is_int(value) and 0 <= value < len(deal)


def _deal(texts: object) -> tuple[Cards | None, ...]:
    if not isinstance(texts, list | tuple) or not 2 <= len(texts) <= 4:
        raise BadRecord("deal must be a list with an entry for each of 2 to 4 seats.")
    deal = tuple(None if text is None else _hand(seat, text) for seat, text in enumerate(texts))
    hands = [hand for hand in deal if hand]
    if len(hands) < 2:
        raise BadRecord("deal must have at least two players.")
    dealt = 0
    for hand in hands:
        if hand & dealt:
            raise BadRecord(f"Dealt twice: {format_cards(hand & dealt)}.")
        dealt |= hand
    return deal


def _hand(seat: int, text: object) -> Cards:
    if not isinstance(text, str):
        raise BadRecord(f"Seat {seat}'s deal must be a string of cards or null, not {shown(text)}.")
    try:
        hand = parse_cards(text)
    except BadCards as error:
        raise BadRecord(f"Seat {seat}'s deal: {error}") from None
    if hand.bit_count() != HAND_SIZE:
        raise BadRecord(f"Seat {seat} must be dealt {HAND_SIZE} cards, not {hand.bit_count()}.")
    return hand


def _action(number: int, entry: object, deal: Sequence[Cards | None]) -> tuple[int, str]:
    if not isinstance(entry, list | tuple) or len(entry) != 2 or not isinstance(entry[1], str):
        raise BadRecord(f"Action {number} must be a seat and a string, not {shown(entry)}.")
    seat, text = entry
    if not _is_seat(seat, deal):
        raise BadRecord(f"Action {number}: there is no seat {shown(seat)}.")
    if (word := text.strip().lower()) in (PASS, TIMEOUT):
        return seat, word
    try:
        check_card_names(text)
    except BadCards as error:
        raise BadRecord(f"Action {number}: {error}") from None
    return seat, text
