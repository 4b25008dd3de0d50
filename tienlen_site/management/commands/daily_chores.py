from typing import Any

from django.core.management.base import BaseCommand

from tienlen_site.operations import daily


class Command(BaseCommand):
    help = "Prunes old chat, sessions and unseen guests, and audits the ledger. Beat has this done daily."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        daily.run()
