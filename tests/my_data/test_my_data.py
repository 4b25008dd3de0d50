import csv
import io
import subprocess
import sys

import pytest

from accounts.models import User
from games import audit
from games.features.friends import following
from games.features.history import played_hands
from games.features.my_data.views import all_downloads
from games.models import Participant, SheetTotal
from games.play.table import bot_name
from games.store import seats
from harness.server import ROOT
from ledger import accounts, postings
from tests.history.conftest import browser_of, chop_seat_zero, fair_hand, freeze_seat_one
from tests.support import send
from tests.support.game import Game, make_guest, make_program, make_user
from tests.support.pages import PASSWORD, shown


def download(user, name, language="en"):
    response = browser_of(user).get(f"/my-data/{name}", headers={"accept-language": language})
    assert response.streaming
    return response.getvalue()


def rows(data):
    assert data.startswith(b"\xef\xbb\xbf")
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"))))


def close(user, password=PASSWORD):
    user.set_password(PASSWORD)
    user.save()
    return browser_of(user).post("/my-data/close/", {"password": password}, follow=True)


def test_the_history_is_a_csv_in_the_readers_language_in_which_a_formula_stays_text(game, monkeypatch):
    monkeypatch.setattr(played_hands, "BATCH", 1)
    first, second = freeze_seat_one(game), chop_seat_zero(game)
    User.objects.filter(pk=game.users[1].pk).update(username="=1+Bình")
    header, *hands = rows(download(game.users[0], "history.csv", "vi"))
    assert header[1:5] == ["Ván", "Đối thủ", "Mức cược", "Kết quả"]
    assert [hand[1:] for hand in hands] == [
        [first, "'=1+Bình", "100", "Thắng", "29", "2900", "52900", "Cóng, Thối", "Đếm lá", ""],
        [second, "'=1+Bình", "100", "Thua", "-15", "-1500", "51400", "Chặt", "Đếm lá", ""],
    ]


def test_the_history_marks_guests_bots_and_programs_as_the_pages_do():
    game = Game(
        users=[make_user(), make_guest("Lan"), make_program("Sâu"), make_user()], stake=0, programs=True
    )
    Participant.objects.filter(hand=game.quick_hand(), seat=3).update(user=None, bot="easy")
    bot = bot_name("easy", 3).removesuffix(" [bot]")
    assert rows(download(game.users[0], "history.csv"))[1][2] == f"Lan (guest), Sâu (program), {bot} (bot)"
    assert f"{bot} (máy)" in rows(download(game.users[0], "history.csv", "vi"))[1][2]


def test_sheets_and_friends_mark_them_too():
    me, guest, other = make_user("An"), make_guest("Lan"), make_user()
    Game(users=[me, guest, other], stake=0).quick_hand()
    SheetTotal.objects.filter(user=other).update(user=None, bot_seat=2)
    following.follow(me, guest)
    bot = bot_name("", 2).removesuffix(" [bot]")
    assert {row[4] for row in rows(download(me, "sheets.csv"))[1:]} == {"An", "Lan (guest)", f"{bot} (bot)"}
    assert rows(download(me, "friends.csv"))[1][1:] == ["Following", "Lan (guest)"]


def test_the_statement_adds_up_to_the_wallet(game):
    me = game.users[0]
    chop_seat_zero(game)
    postings.post("gift", "grant", [postings.Line(accounts.MINT, me.wallet.pk, 7)], reason="@quà, Tết")
    _header, *lines = rows(download(me, "statement.csv"))
    assert lines[-1][1:] == ["Grant", "", "'@quà, Tết", "", "7", "48507"]
    assert sum(int(line[5]) for line in lines) == accounts.balance(me.pk)


def test_the_referee_command_reads_the_downloaded_records_and_none_is_of_a_hand_in_play(game):
    for _ in range(3):
        fair_hand(game)
    game.deal(None)
    records = download(game.users[0], "hands.jsonl")
    for options in ([], ["--verify"]):
        command = [sys.executable, "-m", "games.rules", *options, "-"]
        done = subprocess.run(command, input=records, cwd=ROOT, capture_output=True)
        assert (done.returncode, len(done.stdout.splitlines())) == (0, 3)


def test_downloads_are_for_the_signed_in():
    for name in ("", "history.csv", "statement.csv", "hands.jsonl", "close/"):
        assert browser_of(None).get(f"/my-data/{name}").url.startswith("/accounts/login/")


@pytest.mark.django_db(transaction=True)
def test_closing_removes_the_name_everywhere_and_keeps_the_books_and_the_others_history():
    game = Game(3, house_rules={"instant_wins": "off"})
    hand_id, (stays, seated, removed) = fair_hand(game), game.users
    send.remove(game.code, stays.pk, 2)
    assert "Your account is closed" in shown(close(seated))
    assert seats.table_of(seated.pk) is None
    close(removed)

    client = browser_of(stays)
    paths = ("/", "/history/", f"/hands/{hand_id}/", f"/hands/{hand_id}.json", "/leaderboard/")
    texts = [client.get(path).text for path in paths]
    texts += [str(game.state()), download(stays, "history.csv").decode()]
    assert [text for text in texts if seated.name in text or removed.name in text] == []
    assert "(closed account)" in texts[1]
    assert client.get(f"/players/{seated.name}/").status_code == 404
    assert audit.run() == []
    assert make_user(seated.name).pk != seated.pk


def test_closing_needs_the_password_and_waits_for_the_hand(game):
    me = game.users[0]
    assert "not your password" in shown(close(me, "wrong"))
    game.deal()
    assert "You are in a hand" in shown(close(me))
    assert not User.objects.get(pk=me.pk).is_closed


def test_closing_gives_up_a_claim_on_a_bots_seat():
    game, claimant = Game(1, size=2), make_user()
    send.add_bot(game.code, game.users[0].pk)
    game.deal()
    send.sit(game.code, claimant.pk)
    close(claimant)
    assert game.state()["seats"][1]["claimed_by"] is None


def test_the_account_is_a_csv_too():
    user = make_user("Bình")
    User.objects.filter(pk=user.pk).update(email="binh@example.com", avatar="tiger")
    header, account = rows(download(user, "account.csv"))
    assert (header[2], account[:3]) == ("Avatar", ["Bình", "binh@example.com", "Tiger"])


@pytest.mark.parametrize("language", ["en", "vi"])
def test_no_two_columns_of_a_file_have_one_name(language):
    user = make_user()
    for name in (download.name for download in all_downloads()):
        header = rows(download(user, f"{name}.csv", language))[0]
        assert len(set(header)) == len(header), name
