from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games import audit
from games.models import Hand
from ledger.models import Posting


class Command(BaseCommand):
    help = (
        "Replays every hand and recomputes every balance. Exits with 1, and says what differs, if any does."
    )

    def handle(self, *args: Any, **options: Any) -> None:
        problems = audit.run()
        for problem in problems:
            self.stdout.write(problem)
        if problems:
            raise CommandError(f"The books do not agree. Problems listed: {len(problems)}.")
        self.stdout.write(f"All agree: {Hand.objects.count()} hands, {Posting.objects.count()} postings.")
