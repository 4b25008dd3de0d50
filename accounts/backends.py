from typing import Any

from allauth.account.auth_backends import AuthenticationBackend

from accounts.models import User


class PlayerBackend(AuthenticationBackend):  # type: ignore[misc]
    """allauth's backend, finding the name by its key: `iexact` is ASCII-only on SQLite and uses no index."""

    def _authenticate_by_username(self, username: str, password: str) -> Any:
        users = User.objects.namesakes(username)
        if len(users) > 1:  # The keyboard chose the spelling, so the password says who is meant.
            users = [user for user in users if user.check_password(password)]
        return self._check_password(users[0] if users else None, password)
