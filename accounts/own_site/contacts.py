"""The operator's contact is text, and a link only where the whole of it is one plain address."""

import re

HOST = r"[a-z0-9-]+(\.[a-z0-9-]+)+"
MAIL = re.compile(rf"[\w.+-]+@{HOST}", re.ASCII | re.IGNORECASE)
PAGE = re.compile(rf"https://{HOST}(:\d+)?([/?#][\w/?#.~%&=+@:,;!-]*)?", re.ASCII | re.IGNORECASE)
PHONE = re.compile(r"\(?[+0][0-9 .()-]+")


def link_to(contact: str) -> str:
    """Empty if it is anything else."""
    if MAIL.fullmatch(contact):
        return f"mailto:{contact}"
    if PAGE.fullmatch(contact):
        return contact
    number = re.sub(r"[^+0-9]", "", contact)
    return f"tel:{number}" if PHONE.fullmatch(contact) and 9 <= len(number) <= 16 else ""
