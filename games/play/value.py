from typing import Self

from msgspec import Struct
from msgspec.structs import replace


class Value(Struct, frozen=True):
    """Immutable, so threads may share one and a failed transaction leaves nothing half changed."""

    def but(self, **changes: object) -> Self:
        return replace(self, **changes)
