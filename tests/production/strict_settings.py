"""The product with a limit by address that a test soon reaches."""

from tests.support.quick_settings import *  # noqa: F403

ACCOUNT_RATE_LIMITS = {"signup": "2/m/ip"}
