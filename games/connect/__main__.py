"""`python -m games.connect ADDRESS PROGRAM`: plays at a live table for a program."""

import argparse
import logging
import os
import re
import signal
import sys
from contextlib import closing
from pathlib import Path

from games import bots, rules
from games.connect.api import Site, code_in
from games.connect.entrant import play_event
from games.connect.failure import Failure, ProgramFailed
from games.connect.player import Goal, Player
from games.connect.program import THINK_SECONDS, TOKEN_VARIABLE, Program
from games.connect.table_socket import TableSocket
from games.rules.text import read_text

log = logging.getLogger("games.connect")

RETRY_SECONDS = 300
MOST = 10**6
REFUSED, PROGRAM_FAILED, INTERRUPTED = 1, 3, 130


def _count(text: str) -> int:
    if not (text.isdecimal() and 0 < int(text) <= MOST):
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 1 to {MOST:,}")
    return int(text)


def _code(text: str) -> str:
    if code := code_in(text if "/" in text else f"/tables/{text.strip()}"):
        return code
    raise argparse.ArgumentTypeError(f"{text!r} is not a table's code or link")


def _field(text: str) -> tuple[str, object]:
    name, equals, value = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f"{text!r} is not NAME=VALUE")
    is_number = re.fullmatch("[0-9]{1,9}", value)
    return name, int(value) if is_number else {"true": True, "false": False}.get(value, value)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="python -m games.connect",
        description="Play at a live table for a program that speaks the protocol of `python -m games.bots`.",
        epilog=f"The bot account's token is read from {TOKEN_VARIABLE}. Ctrl-C leaves after the hand, and a"
        f" second one at once. Exit status: {REFUSED} if the site refuses or is out of reach,"
        f" {PROGRAM_FAILED} if the program fails.",
    )
    add = parser.add_argument
    add("address", help="the site's, to open a table; or a table's or an event's link, to join it")
    add("program", help="a shell command, in quotes: 'python my_bot.py'")
    add("--token-file", type=Path, metavar="FILE", help="read the token from this file instead")
    add("--table", type=_code, metavar="CODE", help="join this table")
    add("--hands", type=_count, metavar="N", help="leave after so many hands (default: play on)")
    add("--fast", action="store_true", help="while it is alone with bots, they hardly pause")
    add("--share", action="store_true", help="let anyone with a replay's link open it")
    add("--think", type=_count, default=THINK_SECONDS, metavar="SECONDS", help="for one answer (default: 30)")
    add("--patience", type=_count, default=RETRY_SECONDS, metavar="SECONDS", help="for a lost connection")
    add = parser.add_argument_group("opening a table").add_argument
    add("--bots", choices=bots.LEVELS, help="fill the other seats with the site's bots")
    add("--seats", type=int, choices=(2, 3, 4), help="default: 4")
    add("--stake", type=_count, help="play for chips (default: for the score alone)")
    add("--public", action="store_true", help="list it in the lobby")
    add("--set", type=_field, action="append", metavar="NAME=VALUE", help="such as scoring=places")
    return parser


def _token(file: Path | None) -> str:
    try:
        text = read_text(file) if file else os.environ.get(TOKEN_VARIABLE, "")
    except OSError as error:
        raise Failure(f"Cannot read {file}: {error.strerror}.") from None
    if not text.strip():
        raise Failure(f"There is no token. Put it in {TOKEN_VARIABLE}, or in a file named by --token-file.")
    return text.strip()


def _try_out(program: Program) -> None:
    """A program that cannot answer at all must not take a seat, or lose a wager."""
    deal = rules.fair_deal(bytes(32), ["", ""], playing=[0, 1])
    program(rules.Record(deal.hands, deal.lead, opening=False), deal.lead)


def _table_fields(args: argparse.Namespace) -> dict[str, object]:
    played_for = {"stake": args.stake} if args.stake else {"chips": "off"}
    return {"seats": args.seats or 4, "private": not args.public, **played_for, **dict(args.set or ())}


def _stop_on_signals(goal: Goal) -> None:
    def stop(*_signal: object) -> None:
        if goal.stopping:
            raise KeyboardInterrupt
        goal.stopping = True
        log.info("Leaving after this hand. Press Ctrl-C again to leave at once.")

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, stop)


def _run(args: argparse.Namespace, table: str | None, event: str | None) -> None:
    site, goal = Site(args.address, _token(args.token_file)), Goal(args.hands)
    me = site.me()
    if not me.get("bot"):
        raise Failure(f"{me.get('name')} is not a bot account. See {site.url}/accounts/bot/")

    def play_at(code: str, bot_level: str | None = None) -> None:
        log.info("%s goes to %s/tables/%s/", me["name"], site.url, code)
        with closing(TableSocket(site, code, args.patience)) as socket:
            Player(socket, program, me["name"], goal, args.share).play(bot_level, args.fast)

    with Program(args.program, args.think) as program:
        _try_out(program)
        _stop_on_signals(goal)
        if table:
            play_at(table)
        elif event:
            play_event(site, event, goal, args.patience, play_at)
        elif me["table"]:
            log.info("It still has a seat, so no table is opened.")
            play_at(me["table"])
        else:
            if not (args.public or args.share):
                log.info("The replays will be private. With --share, anyone with a link can open them.")
            play_at(site.open_table(_table_fields(args)), args.bots)


def main() -> int:
    parser = _parser()
    args = parser.parse_args()
    table, event = args.table or code_in(args.address), code_in(args.address, "events")
    if (table or event) and (args.bots or args.seats or args.stake or args.public or args.set):
        parser.error("--bots, --seats, --stake, --public and --set are only for opening a table")
    log.addHandler(logging.StreamHandler())
    log.setLevel(logging.INFO)
    logging.getLogger("websockets").addHandler(logging.NullHandler())  # Its failures are reported here.
    try:
        _run(args, table, event)
    except Failure as failure:
        log.error("%s", failure)
        return PROGRAM_FAILED if isinstance(failure, ProgramFailed) else REFUSED
    except KeyboardInterrupt:
        return INTERRUPTED
    return 0


if __name__ == "__main__":
    sys.exit(main())
