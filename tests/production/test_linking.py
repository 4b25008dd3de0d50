"""Scripts and styles are sent with what they import."""

import json
import os
import subprocess

import pytest

from tienlen_site.web import linking


def linked(name):
    return linking.link(linking.versions(name)).decode()


@pytest.fixture
def write(tmp_path, monkeypatch):
    def write(files):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_text(text)
        linking._source.cache_clear()

    monkeypatch.setattr(linking, "ROOT", tmp_path)
    return write


def test_every_script_and_style_of_the_site_links():
    files = [path for kind in ("js", "css") for path in linking.ROOT.rglob(f"*.{kind}")]
    texts = [linked(path.relative_to(linking.ROOT).as_posix()) for path in files]
    assert len(texts) > 100 and all(texts)


def test_a_module_that_two_scripts_bring_runs_once_and_in_order(write, tmp_path):
    write(
        {
            "common/log.js": 'export const log = ["log"];\nexport function note(text) { log.push(text); }',
            "common/first.js": 'import { note as tell } from "./log.js";\ntell("first");\ntell(typeof Map);',
            "a.js": 'import "./common/first.js";\nexport { log } from "./common/log.js";\n'
            "export const Map = 1;",
            "b.js": 'import {\n  note,\n} from "./common/log.js";\nimport "./common/first.js";\nnote("b");',
        }
    )
    page = 'import { log } from "./a.mjs"; import "./b.mjs"; console.log(log.join());'
    write({"a.mjs": linked("a.js"), "b.mjs": linked("b.js"), "page.mjs": page})
    ran = subprocess.run(["node", tmp_path / "page.mjs"], capture_output=True, text=True)
    assert (ran.stdout, ran.stderr) == ("log,first,function,b\n", "")


def test_addresses_still_lead_where_they_did(write):
    write(
        {
            "a/page.css": '@import "../b/part.css";\np { color: red; }',
            "b/part.css": 'i { background: url("drum.svg"), url("data:,x"); }\n',
            "a/main.js": 'import "../b/part.js";',
            "b/part.js": 'import("./later.js");\nnew URL("faces.svg", import.meta.url);',
        }
    )
    assert linked("a/page.css").startswith('i { background: url("/static/b/drum.svg"), url("data:,x"); }')
    assert 'import("/static/b/later.js")' in linked("a/main.js")
    assert 'new URL("/static/b/part.js", import.meta.url)' in linked("a/main.js")


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ('import * as b from "./b.js";', "cannot be linked"),
        ("export let a = 1;", "cannot be linked"),
        ("import(name);", "cannot be linked"),
        ('import { c } from "./b.js";', "imports c, which b.js does not export"),
        ('import "./a.js";', "import each other"),
    ],
)
def test_what_would_not_run_as_written_is_refused(write, source, said):
    write({"a.js": source, "b.js": "export const b = 1;"})
    with pytest.raises(linking.LinkError, match=said):
        linked("a.js")


def test_a_change_in_an_imported_file_is_a_new_version(write, tmp_path):
    write({"a.js": 'import "./b.js";', "b.js": "old();"})
    assert "old()" in linked("a.js")
    (tmp_path / "b.js").write_text("young();")
    os.utime(tmp_path / "b.js", (1, 1))
    assert "young()" in linked("a.js")


def test_the_catalogue_is_sent_again_only_for_another_language(client):
    def ask(language, etag=""):
        return client.get("/i18n/catalog.js", headers={"Accept-Language": language, "If-None-Match": etag})

    first = ask("vi")
    assert json.dumps("Sẵn sàng") in first.text and first["Cache-Control"] == "no-cache"
    assert [ask(language, first["ETag"]).status_code for language in ("vi", "en")] == [304, 200]
