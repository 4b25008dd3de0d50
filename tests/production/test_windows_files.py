"""Whatever a command reads gives the right result or names the cause, however Windows saved it."""

import io
import json
import sys

import pytest
from django.core import signing
from django.core.management import call_command

from accounts.models import User
from games import bots, rules
from games.bots import __main__ as bots_command
from games.connect import __main__ as connect_command
from games.connect.program import Program
from games.puzzles import __main__ as puzzles_command
from games.puzzles import collection
from harness.server import Site
from tests.bots.test_view import GOOD
from tests.rules.records.test_reader import CLEAN, EXPECTED, VARIANTS, judged
from tienlen_site import environment


@pytest.fixture(params=["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1258"])
def saved(request):
    return lambda text: text.replace("\n", "\r\n").encode(request.param)


def bot_answers(data, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["bots", "normal"])
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(data))))
    return bots_command.main(), capsys.readouterr().out.splitlines()


def test_a_bots_positions(saved, monkeypatch, capsys):
    data = saved(f"{json.dumps(GOOD)}\n\n" * 2)
    assert bot_answers(data + data, monkeypatch, capsys) == (0, [bots.choose("normal", GOOD)] * 4)


def test_a_token_file(saved, tmp_path):
    (tmp_path / "token").write_bytes(saved("tl_abc\n"))
    assert connect_command._token(tmp_path / "token") == "tl_abc"


def test_a_programs_answers(saved, tmp_path):
    answer = bots.choose("normal", GOOD)
    (tmp_path / "answers").write_bytes(saved(f"{answer}\n" * 2))
    with Program(f"cat {tmp_path / 'answers'}") as program:
        assert [program.ask(GOOD), program.ask(GOOD)] == [answer] * 2


def test_the_secret_key(saved, tmp_path):
    (tmp_path / "secret_key").write_bytes(saved("the-key\n"))
    assert environment.stored_secret(tmp_path) == "the-key"


def test_a_collection_of_puzzles(saved, tmp_path):
    (tmp_path / "puzzles.txt").write_bytes(saved(f"# câu đô\n{collection.FILE.read_text()} \n"))
    assert collection.read(tmp_path / "puzzles.txt") == collection.read(collection.FILE)


def test_a_collection_that_cannot_be_read_is_named_and_kept(tmp_path):
    (file := tmp_path / "puzzles.txt").write_text("# puzzles\n1;1;seize\n")
    with pytest.raises(SystemExit, match=r"Line 2 of .* is not a puzzle: '1;1;seize'"):
        puzzles_command.main(["0", "0", "--file", str(file)])
    assert file.read_text() == "# puzzles\n1;1;seize\n"
    with pytest.raises(SystemExit, match=r"Cannot use .*: No such file"):
        puzzles_command.main(["0", "0", "--file", str(tmp_path / "nowhere" / "puzzles.txt")])


def test_records_that_copy_joined():
    assert judged(CLEAN.encode() + b"\x1a") == EXPECTED


@pytest.mark.parametrize("code_page", ["cp1258", "cp932"])
def test_suit_symbols_that_a_code_page_lost_are_named(code_page):
    data = VARIANTS["symbols"].decode().encode(code_page, "replace")
    assert "save the file as UTF-8" in rules.referee(next(rules.read_records(data)))["message"]


def test_utf16_that_powershell_appended_to_utf8_is_named(monkeypatch, capsys):
    *_, last = rules.read_records(CLEAN.encode() + CLEAN.encode("utf-16-le"))
    assert "UTF-16 is mixed" in str(last)
    line = f"{json.dumps(GOOD)}\r\n"
    status, answers = bot_answers(line.encode() + line.encode("utf-16-le"), monkeypatch, capsys)
    assert (status, answers[0], "UTF-16 is mixed" in answers[1]) == (1, bots.choose("normal", GOOD), True)


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        ("\ufeffTIENLEN_URL", "https://example.com", "TIENLEN_URL has a byte order mark"),
        ("TIENLEN_EMAIL_FROM", "L\udcean <a@example.com>", "TIENLEN_EMAIL_FROM is not in UTF-8"),
    ],
)
def test_a_setting_that_its_files_encoding_spoiled_stops_the_start(tmp_path, name, value, cause):
    done = Site(tmp_path, **{name: value}).manage("check")
    assert (done.returncode, done.stderr.startswith(cause)) == (1, True)


@pytest.mark.django_db(transaction=True)
def test_an_admins_password_from_a_file_with_crlf(monkeypatch):
    monkeypatch.setenv("DJANGO_SUPERUSER_PASSWORD", "mot hai ba bon nam\r")
    call_command("make_admin", "Lan")
    assert User.objects.get(username="Lan").check_password("mot hai ba bon nam")


def test_what_was_signed_while_a_byte_order_mark_was_part_of_the_key_still_opens(tmp_path):
    (tmp_path / "secret_key").write_text("k" * 60, "utf-8-sig")
    signed = signing.dumps("a guest", key="\ufeff" + "k" * 60)
    code = f"from django.core import signing; print(signing.loads({signed!r}))"
    assert Site(tmp_path).shell(code) == "a guest"
