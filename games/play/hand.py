"""A hand at a table: its own terms, its deal, and its actions so far."""

from functools import lru_cache
from typing import NamedTuple

from games import rules
from games.play.value import Value

BOT_COMMAND = "bot"


class Action(NamedTuple):
    seat: int
    text: str  # cards, `rules.PASS` or `rules.TIMEOUT`
    command_id: str | None  # None if the clock made it

    @property
    def timed_out(self) -> bool:
        return self.command_id is None


class Participant(Value, frozen=True):
    """Someone who was dealt in."""

    seat: int
    user_id: int | None
    bot: str
    name: str
    account_id: int
    wager: int
    rating_change: int | None = None  # once a rated hand is settled
    program: bool = False


class HandTerms(Value, frozen=True):
    """Fixed at the deal, whatever happens to the table or to the site's constants afterwards."""

    stake: int  # 0 for the score alone
    house_rules: rules.HouseRules
    private: bool
    ranked: bool
    min_stakes: int
    wager_stakes: int
    rated: bool = False
    day: str | None = None  # whose daily deal it is


class Hand(Value, frozen=True):
    id: str
    terms: HandTerms
    opening: bool
    participants: tuple[Participant | None, ...]  # by seat
    server_seed: str
    seeds: tuple[str, ...]
    deal: rules.Deal  # with the lead that was used
    position: rules.Position
    dealt_at: float
    log: tuple[Action, ...] = ()
    seconds: tuple[float, ...] | None = ()  # for each action; None if the hand was dealt without them
    result: rules.Result | None = None
    leavers: tuple[int, ...] = ()  # their seats, once there is a result
    voided: bool = False
    finished_at: float | None = None
    settled_at: float | None = None
    sheet_id: str | None = None  # once it is counted on one
    damaged: bool = False  # Its stored record does not replay. `log` is the part that does.

    @property
    def commitment(self) -> str:
        return commitment_of(self.server_seed)

    @property
    def dealt_in(self) -> list[Participant]:
        return [participant for participant in self.participants if participant]

    @property
    def record(self) -> rules.Record:
        actions = [(action.seat, action.text) for action in self.log]
        return rules.Record(self.deal.hands, self.deal.lead, self.opening, self.terms.house_rules, actions)

    @property
    def referee_line(self) -> dict[str, object] | None:
        return self.position.line() if self.result else None

    @property
    def chips(self) -> list[int]:
        """Each seat's net."""
        wagers = [participant.wager if participant else 0 for participant in self.participants]
        if self.result is None:
            return [0] * len(wagers)
        return rules.net_chips(self.result.net, self.terms.stake, wagers)


@lru_cache(maxsize=8192)  # Every state names one.
def commitment_of(server_seed: str) -> str:
    return rules.commitment(bytes.fromhex(server_seed))
