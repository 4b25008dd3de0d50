from typing import Any

from django.core.management.base import BaseCommand

from tienlen_site.operations import restoring


class Command(BaseCommand):
    help = (
        "After going back to a machine's snapshot or a copied data folder, and before the site starts: "
        "voids the hands in play, whose cards may be known, and draws new seeds."
    )
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        self.stdout.write(
            f"Hands in play that were voided, with every wager returned: {restoring.make_safe()}."
        )
