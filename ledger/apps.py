from typing import Any

from django.apps import AppConfig
from django.db.models.signals import post_migrate
from django.utils.translation import gettext_lazy as _


class LedgerConfig(AppConfig):
    name = "ledger"
    verbose_name = _("Ledger")
    default_auto_field = "django.db.models.BigAutoField"

    def ready(self) -> None:
        # Django sends this after a flush too, which a data migration would not survive.
        post_migrate.connect(_open_system_accounts, sender=self)


def _open_system_accounts(using: str, **kwargs: Any) -> None:
    from ledger.accounts import open_system_accounts

    open_system_accounts(using)
