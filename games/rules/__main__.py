"""`python -m games.rules FILE`: referee hand records, or check their deals."""

import argparse
import json
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from .fairness import HEX_DIGEST, verdict
from .reader import read_records
from .record import referee


def _commitment(text: str) -> str:
    if not HEX_DIGEST.fullmatch(text.strip()):
        raise argparse.ArgumentTypeError("a commitment is 64 hexadecimal digits")
    return text.strip()


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="python -m games.rules",
        description="Referee Tiến Lên hand records, printing one line of JSON for each.",
        epilog="Exit status: 1 if a line has an error or there is no record, 2 if the file cannot be read.",
    )
    parser.add_argument("file", metavar="FILE", help="one record, or one after another; - for standard input")
    parser.add_argument("--verify", action="store_true", help="check each deal against its revealed seeds")
    parser.add_argument(
        "--commitment", metavar="HEX", type=_commitment, help="verify against the commitment that you saw"
    )
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    args = _parser().parse_args(argv)
    verify = args.verify or args.commitment is not None
    try:
        data = sys.stdin.buffer.read() if args.file == "-" else Path(args.file).read_bytes()
    except OSError as error:
        print(f"Cannot read {args.file}: {error.strerror}.", file=sys.stderr)
        return 2
    empty, failed = True, False
    for record in read_records(data):
        line = verdict(record, args.commitment) if verify else referee(record)
        print(json.dumps(line))
        empty, failed = False, failed or "error" in line
    if empty:
        print(f"There is no record in {args.file}.", file=sys.stderr)
    return int(failed or empty)


if __name__ == "__main__":
    try:
        status = main()
        sys.stdout.flush()
    except BrokenPipeError:  # As in `| head`. Python would flush, and complain, once more on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = 1
    except KeyboardInterrupt:
        status = 130
    sys.exit(status)
