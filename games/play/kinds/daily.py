"""The table of one player's try at the daily deal. `Policy` has how it waits for that player."""

from games.play import series
from games.play.kinds.ordinary import OrdinaryTable
from games.play.table import LAST_BILL_SECONDS, Phase, Seat, Table
from games.protocol import state


def _series(table: Table) -> series.Series:
    assert table.policy.series is not None
    return table.policy.series


class DailyTable(OrdinaryTable):
    fixed_terms_refusal = "not_host.fixed"
    opens_hands = True  # The board links to the replays.
    keeps_seed = True

    def wants_deal(self, table: Table, seats: list[Seat]) -> bool:
        return not table.sheet.over and super().wants_deal(table, seats)

    def seeds(self, table: Table, playing: list[int]) -> tuple[str, ...]:
        return series.seeds_of(table.server_seed, _series(table).day, table.sheet.hands + 1)

    def day(self, table: Table) -> str:
        return _series(table).day

    def closes_at(self, table: Table) -> float | None:
        done = table.phase is Phase.WAITING and table.sheet.over
        return table.moved_at + LAST_BILL_SECONDS if done else None

    def daily_state(self, table: Table) -> state.Daily:
        own = _series(table)
        return state.Daily(own.day, own.ends_at, table.parked, own.ranked)
