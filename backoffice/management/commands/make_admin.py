import os
import secrets
from argparse import ArgumentParser
from typing import Any

from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, CommandError, call_command
from django.db import transaction
from django.utils import translation

from accounts import names, players
from accounts.models import User
from backoffice import roles
from backoffice.actions.log import log_command
from backoffice.models import Action


class Command(BaseCommand):
    help = (
        "Makes NAME a superuser. An existing player keeps their password; a new one gets"
        " DJANGO_SUPERUSER_PASSWORD, or else a random password that is printed once."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", metavar="NAME")
        parser.add_argument("--existing", action="store_true", help="promote the player who has this name")
        parser.add_argument(
            "--reset-two-factor",
            action="store_true",
            help="only turn off two-factor sign-in, for anyone who lost their phone",
        )

    @translation.override("en")
    def handle(self, *args: Any, name: str, existing: bool, reset_two_factor: bool, **options: Any) -> None:
        call_command("migrate", verbosity=0)  # So that it works before the site has ever run.
        user = User.objects.by_name(name)
        if user is None and (existing or reset_two_factor):
            raise CommandError(f"No player is called {name}.")
        if user is None:
            user = self._create(name)
        elif reset_two_factor:
            self._reset_two_factor(user)
            return
        elif existing or user.is_superuser:
            self._promote(user)
        else:
            # On a public site, a stranger may have signed up with the operator's name first.
            raise CommandError(f"A player is already called {user.username}. If that is you, add --existing.")
        self.stdout.write(f"{user.username} is an admin. Sign in at /admin/.")

    @transaction.atomic
    def _reset_two_factor(self, user: User) -> None:
        if players.reset_two_factor(user):
            log_command("make_admin --reset-two-factor", Action.RESET_TWO_FACTOR, user)
            self.stdout.write(f"Two-factor sign-in is off for {user.username}. Nothing else has changed.")
        else:
            self.stdout.write(f"{user.username} does not use two-factor sign-in. Nothing has changed.")

    @transaction.atomic
    def _promote(self, user: User) -> None:
        user = User.objects.lock(user.pk)
        if user.is_closed:
            raise CommandError("That account is closed.")
        if user.is_guest:
            raise CommandError(f"{user.username} is a guest. Add a password at /accounts/keep/ first.")
        if user.is_bot:
            raise CommandError(f"{user.username} is a bot account, which cannot be an admin.")
        if not user.is_active:
            players.set_banned(user, False)
            log_command("make_admin", Action.UNBAN, user)
        if user.is_suspended:
            players.set_suspended(user, False)
            log_command("make_admin", Action.UNSUSPEND, user)
        if not (user.is_staff and user.is_superuser):
            user.is_staff = user.is_superuser = True
            user.save(update_fields=["is_staff", "is_superuser"])
            log_command("make_admin", Action.SET_ROLES, user, roles=roles.of(user))

    def _create(self, name: str) -> User:
        chosen = os.environ.get("DJANGO_SUPERUSER_PASSWORD", "").rstrip("\r\n")  # as a Windows file leaves it
        password = chosen or secrets.token_urlsafe(12)
        try:
            validate_password(password)
            names.validate(name)
            user = User(username=name, is_staff=True, is_superuser=True)
            user.set_password(password)  # Slow, so before the lock.
            with transaction.atomic():
                user.save()
                log_command("make_admin", Action.SET_ROLES, user, roles=roles.of(user))
        except ValidationError as error:
            raise CommandError(" ".join(error.messages)) from None
        if not chosen:
            self.stdout.write(f"Password: {password}")
        return user
