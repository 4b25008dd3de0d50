import json
import subprocess

import pytest

from harness.server import ROOT

TOO_NEW = {
    "css": [
        "a { width: 100cqw; }",
        "a { --tall: min(1em, 10dvh); }",
        "a:has(b) { top: 0; }",
        "a { translate: 1px; }",
        "a { & b { top: 0; } }",
        "@container (min-width: 1px) { a { top: 0; } }",
        "a { display: flex; align-items: end; }",
    ],
    "js": [
        "[].at(-1);",
        "name.findLast(Boolean);",
        "structuredClone({});",
        "Object.hasOwn({}, 'a');",
        "document.body.inert = true;",
        "/(?<=a)b/.test('');",
        "export class A { static { focus(); } }",
    ],
}


@pytest.mark.parametrize("kind", TOO_NEW)
def test_eslint_refuses_what_is_newer_than_the_baseline(kind):
    command = [
        "node_modules/.bin/eslint",
        "-f",
        "json",
        "--stdin",
        "--stdin-filename",
        f"games/static/a.{kind}",
    ]
    done = subprocess.run(command, input="\n".join(TOO_NEW[kind]), cwd=ROOT, capture_output=True, text=True)
    refused = {message["line"] for message in json.loads(done.stdout)[0]["messages"] if message["ruleId"]}
    assert [text for line, text in enumerate(TOO_NEW[kind], 1) if line not in refused] == []
