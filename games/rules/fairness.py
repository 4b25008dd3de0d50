"""Checking a finished hand's deal against the commitment and seeds in its record."""

import re
from typing import Any

from .deal import commitment, fair_deal, first_lead
from .errors import BadRecord, UnfairDeal
from .record import Record

HEX_DIGEST = re.compile(r"[0-9a-fA-F]{64}")
SEED = re.compile(r"[A-Za-z0-9]{0,64}")


def verify_deal(record: Record, seen_commitment: str | None = None) -> bool:
    """Raise `UnfairDeal` unless the deal follows from the seeds. True if the lead was checked as well."""
    promised, server_seed, seeds = _revealed(record)
    if seen_commitment is not None and seen_commitment.lower() != promised:
        raise UnfairDeal("The record's commitment is not the one that you saw.")
    if commitment(server_seed) != promised:
        raise UnfairDeal("The server seed does not match the commitment.")
    playing = [seat for seat, hand in enumerate(record.deal) if hand]
    deal = fair_deal(server_seed, seeds, playing)
    for seat in playing:
        if deal.hands[seat] != record.deal[seat]:
            raise UnfairDeal(f"Seat {seat}'s cards do not follow from the seeds.")
    if record.rules.first_lead == "winner" and not record.opening:
        return False  # That lead depends on the hand before, which is not in this record.
    lead = first_lead(deal, record.rules, opening=record.opening, last_winner=None)
    if lead != record.lead:
        raise UnfairDeal(f"The first lead should be seat {lead}, not seat {record.lead}.")
    return True


def verdict(obj: object, seen_commitment: str | None = None) -> dict[str, Any]:
    """The line that `--verify` prints for one record."""
    try:
        record = Record.from_json(obj)
        lead_checked = verify_deal(record, seen_commitment)
    except BadRecord as error:
        return {"fair": False, "error": "bad_record", "message": str(error)}
    except UnfairDeal as error:
        return {"fair": False, "error": "unfair_deal", "message": str(error)}
    promised, _, seeds = _revealed(record)
    return {"fair": True, "commitment": promised, "seeds": seeds, "lead_checked": lead_checked}


def _revealed(record: Record) -> tuple[str, bytes, list[str]]:
    fairness = record.fairness
    if not isinstance(fairness, dict):
        raise BadRecord("The record has no fairness object, so its deal cannot be checked.")
    if "server_seed" in fairness and fairness["server_seed"] is None:
        raise BadRecord(
            "fairness.server_seed is not revealed yet. A daily deal's is, once its day has ended."
        )
    for key in ("commitment", "server_seed"):
        if not _matches(HEX_DIGEST, fairness.get(key)):
            raise BadRecord(f"fairness.{key} must be 64 hexadecimal digits.")
    seeds = fairness.get("seeds")
    if not isinstance(seeds, list) or len(seeds) != len(record.deal):
        raise BadRecord("fairness.seeds must be a list with an entry for each seat.")
    # A "|" inside a seed would let two lists of seeds give one deal.
    if not all(_matches(SEED, seed) for seed in seeds):
        raise BadRecord("Each of fairness.seeds must be a string of at most 64 letters and digits.")
    return fairness["commitment"].lower(), bytes.fromhex(fairness["server_seed"]), seeds


def _matches(pattern: re.Pattern[str], value: object) -> bool:
    return isinstance(value, str) and pattern.fullmatch(value) is not None
