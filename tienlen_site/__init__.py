"""The site: settings, routes, and the processes that serve them."""

import gc

from tienlen_site.celery import app as celery_app

__all__ = ["celery_app"]

# Every process imports this package. At Python's default, play would stop for garbage collection far more
# often, and a quarter of a first migration would go on it.
gc.set_threshold(10_000, 5, 5)
