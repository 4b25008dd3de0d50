"""Finds puzzles in bots' play, proves them, and adds them to the collection."""

import argparse
import sys
from pathlib import Path

from games.puzzles import collection, finder, selection
from games.rules.command import write_utf8

HEADER = "# number|grade|idea|players|hand|solution|obvious move|actions so far (a seat alone is a pass)\n"


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m games.puzzles", description=__doc__)
    parser.add_argument("first", type=int, help="the seed of the first hand")
    parser.add_argument("hands", type=int, help="how many to play")
    parser.add_argument(
        "--most-alike", type=int, default=selection.MOST_ALIKE, help="of one idea in one grade"
    )
    parser.add_argument("--file", type=Path, default=collection.FILE)
    options = parser.parse_args(arguments)
    try:
        _add_puzzles(options)
    except collection.BadCollection as error:
        sys.exit(str(error))
    except OSError as error:
        sys.exit(f"Cannot use {options.file}: {error.strerror}.")


def _add_puzzles(options: argparse.Namespace) -> None:
    kept = collection.read(options.file) if options.file.exists() else []
    found = map(finder.in_hand, range(options.first, options.first + options.hands))
    added = selection.additions(kept, found, options.most_alike)
    lines = "".join(f"{puzzle.to_line()}\n" for puzzle in [*kept, *added])
    options.file.write_text(HEADER + lines, encoding="utf-8")
    print(f"Added {len(added)} to the {len(kept)} in {options.file}.")


if __name__ == "__main__":
    write_utf8()
    main()
