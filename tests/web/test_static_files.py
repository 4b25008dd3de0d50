import gzip
import json
import os
import re
import subprocess
import sys
from urllib.request import Request, urlopen

import pytest
from django.contrib.staticfiles import finders

from harness.server import ROOT
from tienlen_site.environment import CannotStart
from tienlen_site.web import static_files


def fetch(site, path, **headers):
    with urlopen(Request(site.url + path, headers=headers)) as response:
        return response.headers, response.read()


def test_a_page_names_hashed_files_which_are_compressed_and_kept_for_good(site):
    page = fetch(site, "/")[1].decode()
    assert re.findall(r'"/static/[^".]*\.\w+["#]', page) == []
    script = re.search(r"/static/lobby/ways\.\w{12}\.js", page)[0]
    chunk = re.search(r"/chunks/[^\"]+", fetch(site, script)[1].decode())[0]
    for path in (script, f"/static{chunk}"):
        headers, _body = fetch(site, path)
        assert "immutable" in headers["Cache-Control"] and headers.get_content_type() == "text/javascript"
        assert headers["X-Content-Type-Options"] == "nosniff"
    headers, packed = fetch(site, "/static/table/page.css", **{"Accept-Encoding": "gzip"})
    assert gzip.decompress(packed) == (ROOT / "games/bundles/table/page.css").read_bytes()


def test_an_address_without_a_hash_works_and_is_asked_for_again(site):
    headers, picture = fetch(site, "/static/site/icons/preview.jpg")
    assert picture == (ROOT / "games/static/site/icons/preview.jpg").read_bytes()
    assert headers["Cache-Control"] == "max-age=0, public"
    assert fetch(site, "/favicon.ico")[0].get_content_type() == "image/png"


def test_a_drawing_opened_as_a_page_has_the_sites_policy(site):
    assert "default-src 'none'" in fetch(site, "/static/board/drum.svg")[0]["Content-Security-Policy"]


def test_every_file_that_a_template_names_exists():
    """On a real server a missing one fails the whole page."""
    templates = "".join(path.read_text() for path in (ROOT / "templates").rglob("*.html"))
    names = set(re.findall(r"""{% static ['"]([^'"]+)""", templates))
    assert len(names) > 50 and [name for name in names if not finders.find(name)] == []


def test_a_bundle_imports_only_chunks():
    """A page's own script has a second name, with Django's hash. Imported too, it would run twice."""
    scripts = "".join(path.read_text() for path in (ROOT / "games/bundles").rglob("*.js"))
    imported = set(re.findall(r'(?:from|import\(?)"(\.[^"]+)"', scripts))
    assert imported and [name for name in imported if not re.search(r"-[A-Z0-9]{8}\.js$", name)] == []


@pytest.fixture
def release(settings, tmp_path):
    """Starts a release whose one static file has the given name. Returns what that process serves."""
    settings.DATA, source = tmp_path, tmp_path / "source"
    source.mkdir()
    settings.STATICFILES_DIRS = [source]
    settings.STATICFILES_FINDERS = ["django.contrib.staticfiles.finders.FileSystemFinder"]

    def start(name):
        for old in source.iterdir():
            old.unlink()
        (source / name).write_text(name)
        static_files.collected_versions.cache_clear()
        served = static_files.with_static_files(None).files
        return {url.removeprefix("/static/") for url in served if url.count(".") == 1} - {"staticfiles.json"}

    yield start
    static_files.collected_versions.cache_clear()


def test_the_files_of_the_last_three_releases_are_served_and_no_others_are_kept(release, tmp_path):
    for name in ("a.js", "b.js", "c.js", "a.js"):
        release(name)
    assert release("d.js") == {"c.js", "a.js", "d.js"}
    assert len(list(tmp_path.glob("static/*/staticfiles.json"))) == 3


def test_a_restart_collects_nothing(release, tmp_path):
    release("a.js")
    [manifest] = tmp_path.glob("static/*/staticfiles.json")
    os.utime(manifest, (1, 1))
    assert release("a.js") == {"a.js"} and manifest.stat().st_mtime == 1


def test_what_a_killed_process_had_collected_is_dropped(release, tmp_path):
    (tmp_path / "static/unfinished").mkdir(parents=True)
    (tmp_path / "static/unfinished/half.js").touch()
    assert release("a.js") == {"a.js"}


def test_a_folder_that_cannot_be_written_is_named(release, tmp_path):
    (tmp_path / "static").touch()
    with pytest.raises(CannotStart, match=r"TIENLEN_DATA: cannot write in .*static"):
        release("a.js")


def test_processes_that_start_at_once_share_one_collection(tmp_path):
    code = "from django.templatetags.static import static; print(static('table/main.js'))"
    command = [sys.executable, ROOT / "manage.py", "shell", "--no-imports", "-c", code]
    environment = os.environ | {
        "TIENLEN_DATA": str(tmp_path),
        "DJANGO_SETTINGS_MODULE": "tienlen_site.settings",
    }
    processes = [subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) for _ in "ab"]
    [url] = {process.communicate()[0].strip() for process in processes}
    assert len(list(tmp_path.glob(f"static/*/{url.removeprefix('/static/')}"))) == 1


def test_the_catalogue_is_sent_again_only_for_another_language(client):
    def ask(language, etag=""):
        return client.get("/i18n/catalog.js", headers={"Accept-Language": language, "If-None-Match": etag})

    first = ask("vi")
    assert json.dumps("Sẵn sàng") in first.text and first["Cache-Control"] == "no-cache"
    assert [ask(language, first["ETag"]).status_code for language in ("vi", "en")] == [304, 200]
