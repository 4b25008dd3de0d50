"""Those in the mixed crowd who are not at a table. Every request is timed from when it was due."""

import itertools
import time
from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from typing import NamedTuple, TypedDict
from urllib.error import HTTPError

from benchmarks.load import usage
from benchmarks.load.report import Figures
from harness.client import PASSWORD, Player

SIGN_INS, SIGN_IN_SECONDS = 200, 10
EXPORTS = ("/my-data/hands.jsonl", "/my-data/history.csv", "/my-data/statement.csv")
REVIEWS = 5


class Crowd(TypedDict):
    names: list[str]  # who sign in
    reader: str  # the session of a player with a long history
    reviews: list[tuple[str, str]]  # a session, and a hand of theirs


class Browsing(NamedTuple):
    """What the crowd's reader opens, and how long apart."""

    pages: tuple[str, ...] = ("/", "/history/", "/", "/leaderboard/", "/", "/wallet/")
    page_seconds: float = 0.25
    export_seconds: float = 10


def visit(url: str, crowd: Crowd, browsing: Browsing, start: float, seconds: float) -> Figures:
    reader = Player(url).resume(crowd["reader"])
    pages = itertools.islice(itertools.cycle(browsing.pages), int(seconds / browsing.page_seconds))
    exports = itertools.islice(itertools.cycle(EXPORTS), max(1, int(seconds / browsing.export_seconds)))
    with ThreadPoolExecutor(1000) as threads:

        def spread(work: Iterable[Callable[[], object]], apart: float) -> list["Future[float]"]:
            return [threads.submit(_timed, one, start + n * apart) for n, one in enumerate(work)]

        timings = {
            "a page": spread((partial(reader.get, path) for path in pages), browsing.page_seconds),
            "signing in, to the lobby": spread(
                (partial(_sign_in, url, name) for name in crowd["names"]),
                SIGN_IN_SECONDS / len(crowd["names"]),
            ),
            "an export": spread((partial(reader.get, path) for path in exports), browsing.export_seconds),
            "asking for a review": spread((partial(_ask, url, *own) for own in crowd["reviews"]), 1),
        }
    figures = {}
    for name, futures in timings.items():
        took = [future.result() for future in futures]
        figures[f"{name}, p50 (ms)"] = 1000 * usage.percentile(took, 0.5)
        figures[f"{name}, slowest (ms)"] = 1000 * max(took)
    return figures


def _timed(work: Callable[[], object], due: float) -> float:
    time.sleep(max(0, due - time.time()))
    try:
        work()
    except HTTPError as error:  # It holds a socket, and so cannot be passed to the reporting process.
        raise RuntimeError(f"{error.url}: {error}") from None
    return time.time() - due


def _sign_in(url: str, name: str) -> None:
    ended = Player(url).post("/accounts/login/", login=name, password=PASSWORD)
    assert ended == f"{url}/", ended


def _ask(url: str, session: str, hand_id: str) -> None:
    player = Player(url).resume(session)
    player.post(f"/hands/{hand_id}/review/", form_at=f"/hands/{hand_id}/")
