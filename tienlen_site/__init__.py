"""The site: settings, routes, and the processes that serve them."""

from tienlen_site.celery import app as celery_app

__all__ = ["celery_app"]
