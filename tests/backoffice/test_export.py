"""The ledger as a workbook, and the command for one that is too large for a request."""

import io
from datetime import datetime

import openpyxl
import pytest
from django.core.management import CommandError, call_command

from backoffice.reports import export
from games.pages import downloads
from ledger.models import Transfer
from tests.support.game import make_user


def cells(data):
    header, *rows = openpyxl.load_workbook(io.BytesIO(data)).active.values
    return [dict(zip(header, row, strict=True)) for row in rows]


def test_the_page_and_the_command_give_the_same_ledger(cashier, tmp_path):
    cashier.move("grant", [make_user("-Bình")], "5", reason='=HYPERLINK("x")')
    for kind in ("csv", "xlsx"):
        call_command("export_ledger", tmp_path / f"sổ.{kind}")
    assert (tmp_path / "sổ.csv").read_bytes() == cashier.see("export", first_day="").getvalue()
    assert b"+07:00," in (tmp_path / "sổ.csv").read_bytes()
    rows = cells((tmp_path / "sổ.xlsx").read_bytes())
    assert rows == cells(cashier.see("export", format="xlsx").getvalue())
    assert len(rows) == Transfer.objects.count()
    assert [rows[-1][name] for name in ("to_player", "amount", "reason")] == ["-Bình", 5, '=HYPERLINK("x")']
    assert isinstance(rows[-1]["time"], datetime)


def test_the_command_has_no_time_limit_and_takes_days(cashier, tmp_path, monkeypatch):
    make_user()
    monkeypatch.setattr(downloads, "PREPARING_SECONDS", -1)
    refused = cashier.see("export", format="xlsx")
    assert (refused.status_code, 'name="format" value="xlsx"' in refused.text) == (503, True)
    call_command("export_ledger", tmp_path / "all.xlsx")
    call_command("export_ledger", tmp_path / "old.xlsx", "--last-day", "2001-01-01")
    counts = [len(cells((tmp_path / name).read_bytes())) for name in ("all.xlsx", "old.xlsx")]
    assert counts == [Transfer.objects.count(), 0]


@pytest.mark.parametrize("name", ["ledger.csv", "ledger.xlsx"])
def test_a_file_never_has_its_name_before_it_is_whole(tmp_path, monkeypatch, name):
    def interrupted(between, kind):
        yield from [("transfer",), (1,)]
        assert not (tmp_path / name).exists()
        raise KeyboardInterrupt

    monkeypatch.setattr(export, "rows", interrupted)
    with pytest.raises(KeyboardInterrupt):
        call_command("export_ledger", tmp_path / name)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["kept.csv"], "File exists"),
        (["nowhere/new.csv"], "No such file or directory"),
        (["new.xls"], "must end in .csv or .xlsx"),
        (["new.csv", "--first-day", "01/02/2027"], "year-month-day"),
    ],
)
def test_the_command_names_what_is_wrong(tmp_path, words, cause):
    (tmp_path / "kept.csv").write_text("kept")
    with pytest.raises(CommandError, match=cause):
        call_command("export_ledger", tmp_path / words[0], *words[1:])
    assert [file.read_text() for file in tmp_path.iterdir()] == ["kept"]
