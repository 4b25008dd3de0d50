"""The rules that a host may change. The defaults are the rule text."""

from dataclasses import dataclass

from .errors import BadHouseRules, shown
from .scorings import SCORINGS, Scoring

# Each rule's values, the default first.
HOUSE_RULE_VALUES: dict[str, tuple[str | bool, ...]] = {
    "first_lead": ("random", "winner"),
    "instant_wins": ("listed", "all", "off"),
    "pass_locks": (True, False),
    "chop_out_of_turn": (True, False),
    "scoring": tuple(SCORINGS),
}


@dataclass(frozen=True, slots=True)
class HouseRules:
    first_lead: str = "random"
    instant_wins: str = "listed"
    pass_locks: bool = True
    chop_out_of_turn: bool = True
    scoring: str = "cards"

    def __post_init__(self) -> None:
        for key, values in HOUSE_RULE_VALUES.items():
            value = getattr(self, key)
            # The type too, because 1 == True.
            if not isinstance(value, type(values[0])) or value not in values:
                choices = ", ".join(str(choice).lower() for choice in values)
                raise BadHouseRules(f"The house rule {key} cannot be {shown(value)}; it takes {choices}.")

    @classmethod
    def from_json(cls, obj: object) -> "HouseRules":
        if obj is None:
            return DEFAULT
        if not isinstance(obj, dict):
            raise BadHouseRules(f"house_rules must be an object, not {shown(obj)}.")
        for key in obj:
            if key not in HOUSE_RULE_VALUES:
                known = ", ".join(HOUSE_RULE_VALUES)
                raise BadHouseRules(f"There is no house rule {shown(key)}; there are {known}.")
        return cls(**obj) if obj else DEFAULT

    def to_json(self) -> dict[str, str | bool]:
        """Only what differs from the default."""
        chosen = {key: getattr(self, key) for key in HOUSE_RULE_VALUES}
        return {key: value for key, value in chosen.items() if value != HOUSE_RULE_VALUES[key][0]}


DEFAULT = HouseRules()


def scoring_of(house_rules: HouseRules) -> Scoring:
    return SCORINGS[house_rules.scoring]
