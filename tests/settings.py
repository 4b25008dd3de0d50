"""The product's settings, with a throw-away data folder."""

import atexit
import os
import shutil
import tempfile

os.environ["TIENLEN_DATA"] = tempfile.mkdtemp(prefix="tienlen-test-")
atexit.register(shutil.rmtree, os.environ["TIENLEN_DATA"], ignore_errors=True)

from tests.support.quick_settings import *  # noqa: E402, F403
from tienlen_site.settings import DATA, DATABASE_URL, DATABASES  # noqa: E402

# Pages that Django's test client gets name their files plainly. Real servers use the hashed names.
STORAGES = {"staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}}

if DATABASE_URL:
    # A test is one transaction, and may wait long in it.
    DATABASES["default"]["OPTIONS"]["options"] = "-c idle_in_transaction_session_timeout=0 -c lock_timeout=0"
else:
    # A file, as in production: threads cannot share an in-memory database safely.
    DATABASES["default"]["TEST"] = {"NAME": DATA / "test.sqlite3"}
    # Only a power cut would show that commits are not flushed to the disk. Real servers do flush them.
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
