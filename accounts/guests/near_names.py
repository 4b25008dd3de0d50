"""A free name close to one that is taken."""

import re
import secrets

from accounts import names, reserved_names
from accounts.models import User

TRIED = 30


def near(taken: str) -> str | None:
    """For "Lan", "Lan 2" or the next that is free. A very common name gets a longer number."""
    stem = re.sub(r"(?<=\w) [0-9]{1,2}$", "", names.tidy(taken))
    numbers = [*range(2, TRIED), *(100 + secrets.randbelow(9900) for _ in range(TRIED))]
    offers = {names.key(offer): offer for offer in (_numbered(stem, number) for number in numbers)}
    held = set(User.objects.filter(username_key__in=offers).values_list("username_key", flat=True))
    free = (offer for key, offer in offers.items() if key not in held)
    return next((offer for offer in free if not reserved_names.is_reserved(offer)), None)


def _numbered(stem: str, number: int) -> str:
    tail = f" {number}"
    return stem[: names.MAX_LENGTH - len(tail)].rstrip() + tail
