"""Static files, with hashed names. A web process collects them itself, so an operator has no step to run."""

import hashlib
import os
import shutil
from functools import cache
from pathlib import Path
from typing import Any
from wsgiref.headers import Headers

from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.management.commands import collectstatic
from django.contrib.staticfiles.storage import ManifestStaticFilesStorage
from django.core.files import locks
from django.core.management import call_command
from servestatic import ServeStaticASGI
from servestatic.storage import CompressedManifestStaticFilesStorage

from tienlen_site.environment import CannotStart
from tienlen_site.web.headers import POLICY


class Storage(ManifestStaticFilesStorage):
    def __init__(self) -> None:
        super().__init__(location=collected_versions()[-1])
        self.url = cache(self.url)  # type: ignore[method-assign]  # A page asks for dozens, and none changes.


def with_static_files(application: Any) -> Any:
    server = ServeStaticASGI(
        application,
        max_age=0,
        immutable_file_test=r"\.[0-9a-f]{12}\.|/chunks/",  # Django's hashes, and esbuild's
        add_headers_function=_add_security_headers,
        allow_all_origins=False,
        allow_unsafe_symlinks=True,  # The folders hold only our copies, and looking for links slows a start.
    )
    for folder in collected_versions():
        server.add_files(folder, settings.STATIC_URL)
    return server


def _add_security_headers(headers: Headers, path: str, url: str) -> None:
    headers["X-Content-Type-Options"] = "nosniff"
    if url.endswith(".svg"):  # Of our files, only these can be opened as a page that runs scripts.
        headers["Content-Security-Policy"] = POLICY


@cache
def collected_versions() -> list[Path]:
    """The folder of the present files comes last. Two earlier ones stay for tabs that were left open."""
    root = Path(settings.DATA, "static")
    current = root / _digest_of_sources()
    try:
        root.mkdir(exist_ok=True)
        with (root / "lock").open("w") as lock:
            locks.lock(lock, locks.LOCK_EX)  # Several processes may start at once.
            shutil.rmtree(root / "unfinished", ignore_errors=True)
            manifest = current / "staticfiles.json"  # It is written last, and a power cut can leave it empty.
            if not (manifest.exists() and manifest.stat().st_size):
                shutil.rmtree(current, ignore_errors=True)
                command = collectstatic.Command()
                command.storage = CompressedManifestStaticFilesStorage(location=root / "unfinished")
                call_command(command, interactive=False, verbosity=0)
                (root / "unfinished").rename(current)
            earlier = sorted(set(root.iterdir()) - {current, root / "lock"}, key=os.path.getmtime)
            for folder in earlier[:-2]:
                shutil.rmtree(folder, ignore_errors=True)
            os.utime(current)
    except OSError as error:
        raise CannotStart(f"TIENLEN_DATA: cannot write in {root}: {error.strerror}.") from None
    return [*earlier[-2:], current]


def _digest_of_sources() -> str:
    digest = hashlib.sha256()
    for finder in finders.get_finders():
        for name, source in sorted(finder.list([]), key=lambda found: found[0]):
            digest.update(name.encode() + Path(source.path(name)).read_bytes())
    return digest.hexdigest()[:12]
