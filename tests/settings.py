"""The product's settings, with a throw-away data folder and a quick password hash."""

import atexit
import os
import shutil
import tempfile

os.environ["TIENLEN_DATA"] = tempfile.mkdtemp(prefix="tienlen-test-")
atexit.register(shutil.rmtree, os.environ["TIENLEN_DATA"], ignore_errors=True)

from tienlen_site.settings import *  # noqa: F403
from tienlen_site.settings import DATA, DATABASE_URL, DATABASES

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
if not DATABASE_URL:
    # A file, as in production: threads cannot share an in-memory database safely.
    DATABASES["default"]["TEST"] = {"NAME": DATA / "test.sqlite3"}
