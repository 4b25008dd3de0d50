"""`python -m games.rules FILE`: referee hand records, or check their deals."""

import argparse
from collections.abc import Sequence

from .command import FILE_HELP, STATUS_HELP, exit_with, print_lines
from .fairness import HEX_DIGEST, verdict
from .record import referee


def _commitment(text: str) -> str:
    if not HEX_DIGEST.fullmatch(text.strip()):
        raise argparse.ArgumentTypeError("a commitment is 64 hexadecimal digits")
    return text.strip()


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="python -m games.rules",
        description="Referee Tiến Lên hand records, printing one line of JSON for each.",
        epilog=STATUS_HELP,
    )
    parser.add_argument("file", metavar="FILE", help=FILE_HELP)
    parser.add_argument("--verify", action="store_true", help="check each deal against its revealed seeds")
    parser.add_argument(
        "--commitment", metavar="HEX", type=_commitment, help="verify against the commitment that you saw"
    )
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    args = _parser().parse_args(argv)
    if args.verify or args.commitment is not None:
        return print_lines(args.file, lambda record: verdict(record, args.commitment))
    return print_lines(args.file, referee)


if __name__ == "__main__":
    exit_with(main)
