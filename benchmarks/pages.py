"""Times the players' pages and the back office on a throw-away PostgreSQL: `python -m benchmarks.pages`.

Each size gets a database of its own. One player is in a tenth of the hands. A time is the median of
requests through the whole of Django, with the templates, but without a network. The sizes take turns, so that
the machine's moods fall on all alike. With `--club` it times a large club's pages instead.
"""

import argparse
import gc
import statistics
import tempfile
import time
from contextlib import ExitStack

from harness.stack import Stack

ROUNDS, RUNS = 3, 7
CLUB_MEMBERS = 500
DATABASE_ONLY = {"webs": 0, "workers": 0, "beats": 0, "durable": False}  # The timed pages only read.


def load(hands: int) -> None:
    """Runs in `manage.py shell`. To be quick, it collects no garbage and checks no foreign keys."""
    from django.db import connection

    from harness import past

    gc.disable()
    with connection.cursor() as cursor:
        cursor.execute("SET session_replication_role = replica")
        cursor.execute("SET idle_in_transaction_session_timeout = 0")  # Adding up can take minutes.
    past.store_hands(hands)
    add_company()


def add_company() -> None:
    """Everyone finishes today's deals, and the first player gets 200 friends."""
    from django.db import connection
    from django.utils import timezone

    from accounts.models import User
    from games.features.daily import days
    from games.features.daily.models import DailyTry
    from games.features.friends.models import Follow
    from games.models import Phase, Table

    (today, _), now, users = days.current(), timezone.now(), list(User.objects.order_by("pk"))
    closed = {"stake": 0, "size": 4, "turn_seconds": 30, "phase": Phase.CLOSED, "closed_at": now}
    tables = Table.objects.bulk_create(Table(code=f"{number:06}", **closed) for number in range(len(users)))
    hands = [f"{number:032}" for number in range(5)]
    finished = {"deal": today, "hands": hands, "finished_at": now, "streak": 1}
    DailyTry.objects.bulk_create(
        DailyTry(
            user=user, table=table, nets=[user.pk % 41 - 20] * 5, net=5 * (user.pk % 41 - 20), **finished
        )
        for user, table in zip(users, tables, strict=True)
    )
    pairs = [pair for other in users[1:201] for pair in ((users[0], other), (other, users[0]))]
    Follow.objects.bulk_create(Follow(user=user, other=other) for user, other in pairs)
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE")


def measure() -> dict[str, float]:
    """Runs in `manage.py shell`, and returns milliseconds by page."""
    from django.test import Client

    from accounts.models import User
    from games.models import Hand
    from ledger.models import Transfer

    player, other = (User.objects.get(username=f"Người chơi {number}") for number in (0, 1))
    hand = Hand.objects.filter(players__user=player).first()
    pages = {
        "Chơi, the lobby": "/",
        "Luyện tập": "/practice/",
        "Hội": "/community/",
        "Tôi": "/me/",
        "help": "/help/",
        "history, first page": "/history/",
        "history, last page": "/history/?after=0",
        "history, by opponent": f"/history/?opponent={other}",
        "history, a filter that nothing meets": "/history/?stake=7",
        "profile, with a head-to-head": f"/players/{player}/?rival={other}",
        "leaderboard, rating": "/leaderboard/",
        "leaderboard, this week": "/leaderboard/?period=week",
        "leaderboard, all time": "/leaderboard/?period=all",
        "leaderboard, daily deal": "/leaderboard/?period=daily",
        "daily deal": "/daily/",
        "friends": "/friends/",
        "wallet, first page": "/wallet/",
        "wallet, last page": "/wallet/?after=0",
        "a hand": f"/hands/{hand.pk}/",
        "admin: overview": "/admin/",
        "admin: tables": "/admin/games/table/",
        "admin: a table": f"/admin/games/table/{hand.table_id}/",
        "admin: players, searched": "/admin/accounts/user/?q=choi+12",
        "admin: a player": f"/admin/accounts/user/{player.pk}/",
        "admin: hands": "/admin/games/hand/",
        "admin: a player's hands": f"/admin/games/hand/?player={player.pk}",
        "admin: voided hands": "/admin/games/hand/?state=voided",
        "admin: postings": "/admin/ledger/posting/",
        "admin: postings, page 200": "/admin/ledger/posting/?p=200",
        "admin: a hand's postings": f"/admin/ledger/posting/?q={hand.pk}",
        "admin: one-sided flows, 7 days": "/admin/flows/",
    }
    own, staff = Client(SERVER_NAME="localhost"), Client(SERVER_NAME="localhost")
    own.force_login(player)
    staff.force_login(User.objects.get_or_create(username="benchmark", is_staff=True, is_superuser=True)[0])

    def milliseconds(path: str) -> float:
        started = time.perf_counter()
        response = (staff if path.startswith("/admin/") else own).get(path)
        assert response.status_code == 200, path
        return 1000 * (time.perf_counter() - started)

    times = {name: statistics.median(milliseconds(path) for _ in range(RUNS)) for name, path in pages.items()}
    return {"transfers": Transfer.objects.count()} | times


def measure_club() -> dict[str, tuple[float, float]]:
    """Runs in `manage.py shell`. For each page, the milliseconds on the clock and of Django's own CPU."""
    from django.test import Client

    from games.features.clubs.models import Club
    from games.features.clubs.seasons import season_queries

    club, client = Club.objects.get(), Client(SERVER_NAME="localhost")
    client.force_login(club.founder)
    season, home = season_queries.latest(club.pk), f"/clubs/{club.code}"
    first, evening = season_queries.standings(season)[0].total, season_queries.last_evening(season)
    pages = {
        "Hội": "/community/",
        "the club": f"{home}/",
        "its JSON": f"{home}.json",
        "its season": f"{home}/seasons/1/",
        "its season, with everyone": f"{home}/seasons/1/?all",
        "an evening": f"{home}/seasons/1/evenings/{evening.day}/",
        "a player's head-to-heads": f"{home}/seasons/1/players/{first.pk}/",
    }

    def milliseconds(path: str) -> tuple[float, float]:
        wall, cpu = time.perf_counter(), time.process_time()
        assert client.get(path).status_code == 200, path
        return 1000 * (time.perf_counter() - wall), 1000 * (time.process_time() - cpu)

    runs = {name: [milliseconds(path) for _ in range(ROUNDS * RUNS)] for name, path in pages.items()}
    return {name: tuple(map(statistics.median, zip(*times, strict=True))) for name, times in runs.items()}


def time_club(hands: int) -> None:
    with tempfile.TemporaryDirectory() as folder, Stack(folder, **DATABASE_ONLY) as stack:
        stack.manage("migrate")
        stack.call("harness.past_club.store_club", CLUB_MEMBERS, hands)
        times = stack.call("benchmarks.pages.measure_club")
    print(f"{f'ms, {CLUB_MEMBERS} members and {hands:,} hands':<40} {'clock':>10} {'CPU':>10}")
    for name, (wall, cpu) in times.items():
        print(f"{name:<40} {wall:>10,.0f} {cpu:>10,.0f}")


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.pages", description=__doc__)
    parser.add_argument("--hands", type=int, nargs="+", default=[20_000, 200_000], help="at least 5,000")
    parser.add_argument("--club", type=int, nargs="?", const=100_000, metavar="HANDS")
    options = parser.parse_args()
    if options.club:
        time_club(options.club)
        return
    sizes, stacks = options.hands, []
    with ExitStack() as running:
        for hands in sizes:
            folder = running.enter_context(tempfile.TemporaryDirectory())
            stacks.append(running.enter_context(Stack(folder, **DATABASE_ONLY)))
            stacks[-1].manage("migrate")
            stacks[-1].call("benchmarks.pages.load", hands)
        rounds = [[stack.call("benchmarks.pages.measure") for stack in stacks] for _ in range(ROUNDS)]
    print(f"{'ms, by hands stored':<40}", *(f"{hands:>10,}" for hands in sizes))
    for name in rounds[0][0]:
        medians = (statistics.median(times[name] for times in size) for size in zip(*rounds, strict=True))
        print(f"{name:<40}", *(f"{median:>10,.0f}" for median in medians))


if __name__ == "__main__":
    main()
