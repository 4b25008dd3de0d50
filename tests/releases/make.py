"""Keeps a small site made by this version, for later ones to open: `python -m tests.releases.make 1.0`.

Run it once for a release that changes the database or the record. Never change or remake an older folder.
"""

import json
import lzma
import sys
import tempfile
from pathlib import Path

from harness.client import PASSWORD
from harness.server import Site

NAMES = ("An", "Bình", "Cúc", "Đạt")


def fill():
    """Runs in `manage.py shell`. It leaves rows of every kind, a hand in play, and one not yet paid."""
    import math

    from accounts.models import User
    from backoffice.actions import chips, reversals, tables
    from backoffice.actions.log import StaffRequest
    from games.chat import messages as chat
    from games.history import departure
    from games.lobby import relief
    from games.models import ChatMessage, Hand
    from games.play.clock import SiteFacts
    from games.store import sweep
    from tests.support import send
    from tests.support.game import Game, make_user

    admin = User.objects.create_superuser("admin")
    rules = {"first_lead": "winner", "instant_wins": "off", "pass_locks": False, "chop_out_of_turn": False}
    played = Game(users=[User.objects.create_user(name, password=PASSWORD) for name in NAMES])
    short = Game(3, chips=(50_000, 2_600, 2_600), private=True, house_rules=rules)
    for game in (short, *[played] * 8):
        game.deal(None)
        game.play_out()
        game.settle()
    chat.say(played.code, played.users[0].pk, "Chào cả nhà 🐷")
    chat.report(played.code, played.users[1].pk, ChatMessage.objects.get().pk)
    departure.close_account(short.users[2])
    relief.claim(make_user(chips=0))
    reversals.reverse(
        StaffRequest(admin, "nhầm"), chips.grant(StaffRequest(admin, "quà Tết"), played.users, 500).posting
    )

    with_bot, voided, unpaid, live = (Game(2, house_rules={"instant_wins": "off"}) for _ in range(4))
    send.add_bot(with_bot.code, with_bot.users[0].pk)
    for game in (with_bot, voided, unpaid, live):
        game.deal(None)
    while with_bot.table.phase in ("playing", "settling"):
        sweep.tick(with_bot.code, SiteFacts(math.inf))
    tables.void_hand(StaffRequest(admin, "lỗi mạng"), voided.table, voided.hand["id"])
    unpaid.play_out()
    live.acts(live.state(live.hand["turn"])["hand"]["plays"][0])
    for user in played.users:
        send.leave(played.code, user.pk)

    records = [hand.named_record() for hand in Hand.objects.finished().order_by("dealt_at")]
    balances = {user.name: played.balances()[seat] for seat, user in enumerate(played.users)}
    print(json.dumps([records, balances]))


def main(version):
    release = Path(__file__).with_name(version)
    release.mkdir()
    with tempfile.TemporaryDirectory() as folder:
        site, copy = Site(folder), Path(folder) / "copy"
        site.manage("migrate")
        records, balances = json.loads(site.shell("from tests.releases.make import fill; fill()"))
        facts = {"audit": site.manage("audit_ledger").stdout, "balances": balances}
        site.manage("backup_sqlite", str(copy))
        (release / "tienlen.sqlite3.xz").write_bytes(lzma.compress(copy.read_bytes()))
    (release / "hands.jsonl").write_text("".join(f"{json.dumps(r, ensure_ascii=False)}\n" for r in records))
    (release / "facts.json").write_text(json.dumps(facts, ensure_ascii=False, indent=2) + "\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
