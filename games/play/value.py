from typing import Self

from msgspec import Struct
from msgspec.structs import replace


class Value(Struct, frozen=True, gc=False):
    """Immutable, so threads may share one and a failed transaction leaves nothing half changed.

    It can be part of no cycle, so the garbage collector need not know of it.
    """

    def but(self, **changes: object) -> Self:
        return replace(self, **changes)
