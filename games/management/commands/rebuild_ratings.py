from typing import Any

from django.core.management.base import BaseCommand

from games.features.ratings import provisional, recounting
from games.features.ratings.models import Rating
from games.models import Table
from games.play.people import presence
from games.plumbing import database
from games.store import writer


class Command(BaseCommand):
    help = "Works out again every rating, and the chips won from provisional players, and stores them."

    def handle(self, *args: Any, **options: Any) -> None:
        with database.writing():
            before = set(Rating.objects.values_list("user", "rating"))
            hands = recounting.rebuild()
            provisional.rebuild()
            after = set(Rating.objects.values_list("user", "rating"))
        for code in list(Table.objects.open().values_list("code", flat=True)):
            with writer.editing(code, fresh=True) as edit:
                edit.run(presence.refresh)
        changed = len({user for user, _ in before ^ after})
        self.stdout.write(f"Rated {hands} hands of {len(after)} players. Ratings changed: {changed}.")
