"""The product with short waits: it streams every download, and soon drops a client that does not read."""

from games.pages import downloads
from tests.support.quick_settings import *  # noqa: F403
from tienlen_site.web import limits

downloads.PREPARING_SECONDS = 0
limits.UNREAD_SECONDS = 3
