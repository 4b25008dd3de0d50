from typing import Any

from allauth.account.auth_backends import AuthenticationBackend

from accounts.models import User


class PlayerBackend(AuthenticationBackend):  # type: ignore[misc]
    """allauth's backend, finding the name by its key: `iexact` is ASCII-only on SQLite and uses no index."""

    def _authenticate_by_username(self, username: str, password: str) -> Any:
        return self._check_password(User.objects.named(username).first(), password)
