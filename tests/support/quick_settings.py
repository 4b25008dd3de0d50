"""The product's settings with a quick password hash, for the real servers that tests start."""

from tienlen_site.settings import *  # noqa: F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
