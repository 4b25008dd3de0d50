import json
import subprocess
import sys

import pytest

from games.rules.__main__ import main
from tests.rules.support import ROOT
from tests.rules.test_fairness import FAIRNESS, fair_record

from .test_reader import CLEAN, EXPECTED


@pytest.fixture
def run(tmp_path, capsys):
    def run(text, *options):
        (tmp_path / "hands.jsonl").write_text(text)
        status = main([*options, str(tmp_path / "hands.jsonl")])
        out, err = capsys.readouterr()
        return status, [json.loads(line) for line in out.splitlines()], err

    return run


def test_it_reads_standard_input_with_nothing_but_the_standard_library():
    command = [sys.executable, "-S", "-m", "games.rules", "-"]  # -S leaves out every installed package.
    done = subprocess.run(command, input=CLEAN.encode("utf-16"), capture_output=True, cwd=ROOT)
    assert (done.returncode, done.stderr) == (0, b"")
    assert [json.loads(line) for line in done.stdout.splitlines()] == EXPECTED


def test_a_reader_that_stops_early_causes_no_traceback():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-m", "games.rules", "-"], cwd=ROOT, **pipes) as process:
        process.stdout.close()
        process.stdin.write(CLEAN.encode())
        process.stdin.close()
        assert process.stderr.read() == b""


def test_the_status_is_1_if_any_line_has_an_error(run):
    assert run(CLEAN) == (0, EXPECTED, "")
    status, lines, _ = run("oops\n" + CLEAN)
    assert (status, lines[1:]) == (1, EXPECTED)


def test_a_missing_file_gets_one_line(capsys):
    assert main(["no-such-file.json"]) == 2
    assert capsys.readouterr() == ("", "Cannot read no-such-file.json: No such file or directory.\n")


@pytest.mark.parametrize("options", [[], ["--verify"]])
@pytest.mark.parametrize("text", ["", "\ufeff \n"])
def test_an_empty_file_fails(run, text, options):
    status, lines, err = run(text, *options)
    assert (status, lines, "There is no record in" in err) == (1, [], True)


def test_verify_passes_a_fair_deal_and_fails_an_altered_one(run):
    status, [line], _ = run(json.dumps(fair_record()), "--verify")
    assert (status, line["fair"]) == (0, True)
    status, [line], _ = run(json.dumps(fair_record(server_seed="1" * 64)), "--verify")
    assert (status, line["fair"]) == (1, False)


def test_a_commitment_is_checked_with_or_without_the_word_verify(run):
    text = json.dumps(fair_record())
    assert run(text, "--verify", "--commitment", FAIRNESS["commitment"] + "\n")[0] == 0
    assert run(text, "--commitment", "1" * 64)[0] == 1


def test_a_commitment_cut_short_is_a_mistake_of_use_and_not_an_unfair_deal(run, capsys):
    with pytest.raises(SystemExit, match="2"):
        run("", "--commitment", "9f2c")
    assert "64 hexadecimal digits" in capsys.readouterr().err
