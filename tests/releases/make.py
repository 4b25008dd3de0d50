"""Keeps a small site made by this version, for later ones to open: `python -m tests.releases.make 3.0`.

Run it for a release that changes the database or the record. Until that release is out, you may delete its
folder and run this again. Never change or remake an older folder.
"""

import json
import lzma
import sys
import tempfile
from datetime import UTC, datetime, timedelta
from pathlib import Path

import time_machine

from harness.client import PASSWORD
from harness.server import Site
from tests.support.releases import SECRET_KEY, checksums_file, checksums_of

NAMES = ("An", "Bình", "Cúc", "Đạt")
# The data is old from the start, so the tests that open it do not change with the date.
LONG_AGO = datetime(2025, 1, 29, 3, tzinfo=UTC)
NEVER = datetime(2999, 1, 1, tzinfo=UTC)


def fill():
    """Runs in `manage.py shell`. Returns the finished hands' records, and what a later version must show."""
    from games.features.daily import days
    from games.models import Hand
    from tests.releases import make_club

    with time_machine.travel(LONG_AGO):
        facts = _guest_at_places() | _event() | _daily_try() | _own_site() | make_club.fill(NEVER) | _tables()
    with time_machine.travel(LONG_AGO + timedelta(days=1)):
        days.show_known()  # Until then, the daily deal's records keep their seed secret.
    return [hand.named_record() for hand in Hand.objects.finished().order_by("dealt_at")], facts


def _guest_at_places():
    from django.contrib.sessions.models import Session

    from accounts.guests import guest_accounts
    from accounts.models import User
    from harness.seeding import sign_in
    from tests.support.game import Game, make_program, make_user

    guest = guest_accounts.create("Bà Ngoại")
    users = [guest, make_user(), make_user(), make_program()]
    game = Game(users=users, stake=0, programs=True, house_rules={"scoring": "places", "instant_wins": "off"})
    game.deal(None)
    game.play_out()
    game.settle()
    session = sign_in(guest)
    Session.objects.filter(pk=session).update(expire_date=NEVER)
    User.objects.filter(pk=guest.pk).update(seen_at=NEVER)
    return {"guest": {"name": guest.name, "session": session}, "places_hand": game.hand["id"]}


def _event():
    from tests.support.contest import Contest

    contest = Contest(5).start()
    contest.play_round()
    contest.play_round()
    standings = {one.user.name: [one.place, one.net] for one in contest.event.entrants.all()}
    return {"event": {"code": contest.event.code, "standings": standings}}


def _daily_try():
    from games.features.daily import hard_bot
    from tests.daily.tries import Try

    played = Try().play()
    hard_bot.work()
    return {"daily": {"day": str(played.row.deal), "name": played.user.name, "net": played.row.net}}


def _own_site():
    """The settings, and a bot account with a token and 7 chips of a half-reversed grant."""
    from accounts.models import SiteSettings
    from accounts.tokens import api_tokens
    from ledger import accounts, postings
    from tests.support.game import make_program, make_user

    settings = {
        "name": "Hội Bài",
        "contact": "hoi@example.com",
        "about": "Vui là chính.",
        "announcement": "Có giải",
    }
    SiteSettings.objects.create(pk=1, announcement_number=1, **settings)
    program, other = make_program("Rô bốt"), make_user()
    lines = [postings.Line(accounts.MINT, user.wallet.pk, 7) for user in (program, other)]
    grant = postings.post("tết", "grant", lines)
    postings.reverse(grant, actor_id=None, reason="nhầm", leave_out=[program.wallet.pk])
    me = {"name": program.name, "bot": True, "balance": accounts.balance(program.pk)}
    return {"settings": settings, "token": api_tokens.make(program, "máy"), "me": me}


def _tables():
    """Hands for chips, chat, staff's actions, a closed account, a hand in play, and one not yet paid."""
    import math

    from accounts.models import User
    from backoffice.actions import chips, reversals, tables
    from backoffice.actions.log import StaffRequest
    from games.features.chat import chat_messages
    from games.features.chat.models import ChatMessage
    from games.features.lobby import relief
    from games.features.my_data import account_closing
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
    chat_messages.say(played.code, played.users[0].pk, "Chào cả nhà 🐷")
    chat_messages.report(played.code, played.users[1].pk, ChatMessage.objects.get().pk)
    account_closing.close_account(short.users[2])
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

    return {"balances": {user.name: played.balances()[seat] for seat, user in enumerate(played.users)}}


def main(version):
    release = Path(__file__).with_name(version)
    if release.exists():
        sys.exit(f"{release} exists. If that release is not out yet, delete the folder to make it again.")
    with tempfile.TemporaryDirectory() as folder:
        site = Site(folder, TIENLEN_SECRET_KEY=SECRET_KEY, TIENLEN_ALLOWED_HOSTS="testserver").prepare()
        records, facts = site.call("tests.releases.make.fill")
        audit = site.manage("audit_ledger")
        assert audit.returncode == 0, audit.stdout
        facts |= {"audit": audit.stdout}
        site.manage("backup_sqlite", str(copy := site.folder / "copy"))
        release.mkdir()
        (release / "tienlen.sqlite3.xz").write_bytes(lzma.compress(copy.read_bytes()))
    (release / "hands.jsonl").write_text("".join(f"{json.dumps(r, ensure_ascii=False)}\n" for r in records))
    (release / "facts.json").write_text(json.dumps(facts, ensure_ascii=False, indent=2) + "\n")
    checksums_file(release).write_text(checksums_of(release))


if __name__ == "__main__":
    main(*sys.argv[1:])
