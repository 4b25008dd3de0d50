"""The puzzles that ship. Players' progress names them by number, so a number is never changed or reused."""

from functools import cache
from pathlib import Path

from games.puzzles.puzzle import Puzzle

FILE = Path(__file__).with_name("puzzles.txt")


def read(file: Path) -> list[Puzzle]:
    lines = file.read_text(encoding="utf-8").splitlines()
    return [Puzzle.from_line(line) for line in lines if line and not line.startswith("#")]


@cache
def puzzles() -> dict[int, Puzzle]:
    """By number, the easiest first."""
    return {
        puzzle.number: puzzle for puzzle in sorted(read(FILE), key=lambda each: (each.grade, each.number))
    }
