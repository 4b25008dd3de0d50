import os
import secrets
from argparse import ArgumentParser
from typing import Any

from allauth.mfa.models import Authenticator
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, CommandError, call_command
from django.utils import translation

from accounts.models import User


class Command(BaseCommand):
    help = (
        "Makes NAME a superuser. An existing player keeps their password; a new one gets"
        " DJANGO_SUPERUSER_PASSWORD, or else a random password that is printed once."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", metavar="NAME")
        parser.add_argument("--existing", action="store_true", help="promote the player who has this name")
        parser.add_argument(
            "--reset-two-factor", action="store_true", help="for an admin who lost their phone"
        )

    @translation.override("en")
    def handle(self, *args: Any, name: str, existing: bool, reset_two_factor: bool, **options: Any) -> None:
        call_command("migrate", verbosity=0)  # So that it works before the site has ever run.
        user = User.objects.by_name(name)
        if user is None and existing:
            raise CommandError(f"No player is called {name}.")
        if user is None:
            user = self._create(name)
        elif not (existing or user.is_superuser):
            # On a public site, a stranger may have signed up as "admin" first.
            raise CommandError(f"A player is already called {user.username}. If that is you, add --existing.")
        user.is_staff = user.is_superuser = user.is_active = True
        user.save()
        if reset_two_factor:
            Authenticator.objects.filter(user=user).delete()
        self.stdout.write(f"{user.username} is an admin. Sign in at /admin/.")

    def _create(self, name: str) -> User:
        chosen = os.environ.get("DJANGO_SUPERUSER_PASSWORD")
        password = chosen or secrets.token_urlsafe(12)
        try:
            validate_password(password)
            user = User.objects.create_superuser(name, password=password)
        except ValidationError as error:
            raise CommandError(" ".join(error.messages)) from None
        if not chosen:
            self.stdout.write(f"Password: {password}")
        return user
