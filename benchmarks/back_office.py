"""Times posting, the statement and the back office's pages over a ledger of a million transfers.

    TIENLEN_DATA=$(mktemp -d) python -m benchmarks.back_office [TRANSFERS]

It fills the database that the environment names: use a throw-away one. A second run reuses the rows.
The transfers are real postings; the hands hold only what the lists read, and no cards.
"""

import os
import random
import statistics
import sys
import time
from datetime import timedelta

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tienlen_site.settings")
django.setup()

from django.core.management import call_command  # noqa: E402
from django.db import connection, transaction  # noqa: E402
from django.test import Client  # noqa: E402
from django.utils import timezone  # noqa: E402

from accounts.models import User  # noqa: E402
from games.models import Hand, Player, Table  # noqa: E402
from games.models.hand import new_hand_id  # noqa: E402
from ledger import accounts, statement  # noqa: E402
from ledger.models import Account, Transfer  # noqa: E402
from ledger.postings import Line, post  # noqa: E402

PLAYERS, LINES_A_HAND, DAYS, BATCH = 5000, 14, 30, 200
ADMIN = "benchmark admin"


def fill(transfers: int) -> None:
    rng = random.Random(1)
    with transaction.atomic():
        User.objects.create_superuser(ADMIN)
        for number in range(PLAYERS):
            User.objects.create_user(f"Người chơi {number}")
    wallets = list(Account.objects.filter(owner__is_staff=False).order_by("pk"))
    table = Table.objects.create(stake=1, size=4, turn_seconds=30)
    count, now = transfers // LINES_A_HAND, timezone.now()
    for start in range(0, count, BATCH):
        with transaction.atomic():
            hands, players = [], []
            for number in range(start, start + BATCH):
                # Two players are each in every second hand, for a statement of about 100,000 lines.
                seated = [*rng.sample(wallets[2:], 3), wallets[number % 2]]
                rng.shuffle(seated)
                at = now - timedelta(days=DAYS * (1 - number / count))
                hands.append(hand := settled_hand(table, [wallet.pk for wallet in seated], at))
                players += [
                    Player(
                        hand=hand,
                        seat=seat,
                        user_id=w.owner_id,
                        account=w,
                        wager=200,
                        chips=-5 if seat else 15,
                    )
                    for seat, w in enumerate(seated)
                ]
            Hand.objects.bulk_create(hands)
            Player.objects.bulk_create(players)
    with connection.cursor() as cursor:
        cursor.execute("VACUUM ANALYZE" if connection.vendor == "postgresql" else "SELECT 1")


def settled_hand(table: Table, wallets: list[int], at: object) -> Hand:
    hand_id = new_hand_id()
    escrow = accounts.open_escrow(hand_id)
    post(f"wager:{hand_id}", "wager", [Line(w, escrow, 200, "wager") for w in wallets], reference=hand_id)
    lines = [Line(escrow, wallet, 200, "wager_returned") for wallet in wallets]
    for loser in wallets[1:]:
        lines += [Line(loser, escrow, 5, "cards_left"), Line(escrow, wallets[0], 5, "cards_left")]
    post(f"settlement:{hand_id}", "settlement", lines, reference=hand_id)
    times = {"dealt_at": at, "finished_at": at, "settled_at": at}
    return Hand(
        id=hand_id, table=table, stake=1, opening=False, escrow_id=escrow, seeds=[], deal=[], lead=0, **times
    )


def report(name: str, deed, runs: int = 7) -> None:
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        deed()
        times.append(time.perf_counter() - start)
    print(f"{statistics.median(times) * 1000:8.1f} ms  {name}", flush=True)


def measure() -> None:
    player = User.objects.get(username="Người chơi 0")
    wallet, client = player.wallet.pk, Client(SERVER_NAME="localhost")
    client.force_login(User.objects.get(username=ADMIN))
    lines = Transfer.objects.filter(source=wallet).count() + Transfer.objects.filter(target=wallet).count()
    print(
        f"{connection.vendor}: {Transfer.objects.count()} transfers, {lines} of them in one wallet; medians"
    )

    with transaction.atomic():
        grant = [Line(accounts.MINT, wallet + n % 4, 1) for n in range(20)]
        report("a posting of 20 lines, without its commit", lambda: post(new_hand_id(), "grant", grant), 200)
        transaction.set_rollback(True)
    report("statement, newest page", lambda: statement.page(wallet))
    report("statement, oldest page", lambda: statement.page(wallet, after=0))

    def fetch(page: str) -> None:
        assert client.get(f"/admin/{page}").status_code == 200

    for page in (
        *("", "games/table/", "accounts/user/", "accounts/user/?q=choi+12", f"accounts/user/{player.pk}/"),
        *("games/hand/", f"games/hand/?player={player.pk}", "games/hand/?state=voided"),
        *(f"games/table/{Table.objects.get().pk}/", "ledger/posting/", "ledger/posting/?p=200"),
        *("ledger/posting/?kind=welcome", f"ledger/posting/?q={Hand.objects.first().pk}", "flows/"),
    ):
        report(f"/admin/{page}", lambda page=page: fetch(page))


if __name__ == "__main__":
    call_command("migrate", verbosity=0)
    if not User.objects.filter(username=ADMIN).exists():
        if User.objects.exists():
            sys.exit("This database has players in it. Give the benchmark an empty one.")
        fill(int(sys.argv[1]) if sys.argv[1:] else 1_000_000)
    measure()
