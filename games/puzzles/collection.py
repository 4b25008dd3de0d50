"""The puzzles that ship. Players' progress names them by number, so a number is never changed or reused."""

from functools import cache
from pathlib import Path

from games.puzzles.puzzle import Puzzle
from games.rules.errors import shown
from games.rules.text import read_text

FILE = Path(__file__).with_name("puzzles.txt")


class BadCollection(Exception):
    pass


def read(file: Path) -> list[Puzzle]:
    found = []
    for number, line in enumerate(map(str.strip, read_text(file).split("\n")), 1):
        try:
            if line and not line.startswith("#"):
                found.append(Puzzle.from_line(line))
        except (ValueError, IndexError):
            raise BadCollection(f"Line {number} of {file} is not a puzzle: {shown(line)}.") from None
    return found


@cache
def puzzles() -> dict[int, Puzzle]:
    """By number, the easiest first."""
    return {
        puzzle.number: puzzle for puzzle in sorted(read(FILE), key=lambda each: (each.grade, each.number))
    }
