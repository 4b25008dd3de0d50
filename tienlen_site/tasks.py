from celery import shared_task

from games.plumbing import database
from tienlen_site.operations import daily


@shared_task(name="site.daily")
def start_daily_chores() -> None:
    with database.recovering():
        daily.start_if_due()
