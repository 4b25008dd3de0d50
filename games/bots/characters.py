"""The ladder's opponents. Where a row names a bot, it has a level or one of these keys."""

from typing import NamedTuple


class Character(NamedTuple):
    name: str  # No person can take one: a username has no brackets.
    level: str  # the nearest one, which is what tables show and programs are told
    quirk: str = ""  # how it differs from that level


NO_SEARCH = "no_search"

# Stored hands refer to these keys, so none may be removed or renamed.
CHARACTERS = {
    "bap": Character("Bé Bắp [bot]", "easy", "one_at_a_time"),
    "mit": Character("Nhóc Mít [bot]", "easy", "show_off"),
    "ut": Character("Cô Út [bot]", "easy", "timid"),
    "tai": Character("Anh Tài [bot]", "easy"),
    "ba": Character("Cô Ba [bot]", "normal", "never_passes"),
    "sau": Character("Dì Sáu [bot]", "normal", "absorbed"),
    "tu": Character("Chú Tư [bot]", "normal"),
    "bay": Character("Thầy Bảy [bot]", "hard", NO_SEARCH),
    "chin": Character("Chị Chín [bot]", "hard", NO_SEARCH),
    "hai": Character("Bác Hai [bot]", "hard"),
    "nam": Character("Bà Năm [bot]", "hard"),
    "tam": Character("Ông Tám [bot]", "hard"),
}


def of(bot: str) -> Character:
    """A plain level is a character with no name and no quirk."""
    return CHARACTERS.get(bot) or Character("", bot)


def level_of(bot: str) -> str:
    return of(bot).level
