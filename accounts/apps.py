from typing import Any

from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in
from django.db.models.signals import post_save
from django.utils.translation import gettext_lazy as _


class AccountsConfig(AppConfig):
    name = "accounts"
    verbose_name = _("Players")
    default_auto_field = "django.db.models.BigAutoField"

    def ready(self) -> None:
        from accounts import sessions

        user_logged_in.connect(sessions.renew)
        # A signal, because the sign-up form, createsuperuser and a shell each make users their own way.
        post_save.connect(_welcome_new_user, sender=self.get_model("User"))


def _welcome_new_user(instance: Any, created: bool, raw: bool, **kwargs: Any) -> None:
    from accounts.players import welcome

    if created and not raw:
        welcome(instance)
