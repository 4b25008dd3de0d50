"""What a table is given when it is opened, apart from its terms."""

from games import rules
from games.play.series import Series
from games.play.value import Value


class Policy(Value, frozen=True):
    """How a table treats its people, and where its deal comes from."""

    private: bool = False  # It is unlisted and unranked, and waits for its players.
    permanent: bool = False  # It stays open when empty.
    gathers: bool = False  # It waits a moment for more players before a first deal.
    next_deal: rules.Deal | None = None  # in place of the fair deal, once; no request can set it
    series: Series | None = None  # It deals these and closes. What follows from that is asked for by name:

    @property
    def reserved_for(self) -> int | None:
        """The one user who may sit or watch."""
        return self.series.player if self.series else None

    @property
    def hints(self) -> bool:
        return self.series is None

    @property
    def patient(self) -> bool:
        """No turn runs out. Play stops while its player is away, and leaving parks the table."""
        return self.series is not None

    @property
    def repeatable(self) -> bool:
        """The bots' moves follow from the hand's actions alone, however slow the site is."""
        return self.series is not None
