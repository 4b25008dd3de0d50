from allauth.core import context
from allauth.mfa.adapter import DefaultMFAAdapter

from accounts.own_site.models import SiteSettings


class AuthenticatorAdapter(DefaultMFAAdapter):  # type: ignore[misc]
    def get_totp_issuer(self) -> str:
        return SiteSettings.of(context.request).short_name
