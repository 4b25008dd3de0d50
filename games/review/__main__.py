"""`python -m games.review FILE SEAT`: what each of one seat's decisions cost."""

import argparse
import sys
from collections.abc import Sequence
from typing import Any

from games.review import BadSeat, review
from games.rules import Record, referee
from games.rules.command import FILE_HELP, STATUS_HELP, exit_with, print_lines


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="python -m games.review",
        description="Review one seat's play in Tiến Lên hand records, printing one line of JSON for each.",
        epilog=STATUS_HELP,
    )
    parser.add_argument("file", metavar="FILE", help=FILE_HELP)
    parser.add_argument("seat", metavar="SEAT", type=int, choices=range(4), help="from 0 to 3")
    parser.add_argument("--progress", action="store_true", help="print the percentage done to standard error")
    return parser


def _say(percent: int) -> None:
    print(percent, file=sys.stderr, flush=True)


def main(argv: Sequence[str] | None = None) -> int:
    args = _parser().parse_args(argv)

    def line_for(obj: object) -> dict[str, Any]:
        if "error" in (line := referee(obj)):
            return line
        try:
            return review(Record.from_json(obj), args.seat, _say if args.progress else None)
        except BadSeat as error:
            return {"error": "bad_seat", "message": str(error)}

    return print_lines(args.file, line_for)


if __name__ == "__main__":
    exit_with(main)
