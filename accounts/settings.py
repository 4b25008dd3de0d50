"""Django's and allauth's settings for signing up and in. The site's settings import them all."""

import os
import re

AUTHENTICATION_BACKENDS = ["accounts.backends.PlayerBackend"]
# Release 1.0 stored PBKDF2. Such a hash is replaced when its password is next given.
PASSWORD_HASHERS = ["accounts.passwords.hashers.Argon2id", "django.contrib.auth.hashers.PBKDF2PasswordHasher"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "/"
PASSWORD_RESET_TIMEOUT = 24 * 60 * 60
# One Tết can be 385 days after the last, and browsers keep no cookie for longer than 400.
SIGN_IN_DAYS = 400
SESSION_COOKIE_AGE = SIGN_IN_DAYS * 24 * 60 * 60

SITE_URL = os.environ.get("TIENLEN_URL", "").strip().removesuffix("/")
if SITE_URL and not re.fullmatch(r"(?i)https?://([a-z0-9.-]+|\[[0-9a-f:.]+\])(:[0-9]{1,5})?", SITE_URL):
    raise SystemExit(
        "TIENLEN_URL must look like https://example.com or http://example.com:8000, with no path."
    )

ACCOUNT_ADAPTER = "accounts.adapter.AccountAdapter"
ACCOUNT_FORMS = {
    "login": "accounts.forms.LoginForm",
    "signup": "accounts.forms.SignupForm",
    "reset_password": "accounts.forms.ResetPasswordForm",
    "user_token": "accounts.forms.ResetTokenForm",
}
ACCOUNT_LOGIN_METHODS = {"username"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "password1*", "email"]
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
# An address only serves to reset a password. A family may share one, and no form tells whose it is.
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_UNIQUE_EMAIL = False
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False

MFA_SUPPORTED_TYPES = ["totp", "recovery_codes"]
MFA_ADAPTER = "accounts.own_site.authenticators.AuthenticatorAdapter"
# One period either way, for a phone whose clock is a little wrong.
MFA_TOTP_TOLERANCE = 1
MFA_ALLOW_UNVERIFIED_EMAIL = True

# "ip" limits are sized for a class of 60 behind one address, each with a few typos in the same minute.
ACCOUNT_RATE_LIMITS: dict[str, str] | bool = {
    "signup": "300/m/ip,1500/h/ip",  # guests too
    "invitation_code": "60/10m/ip",  # wrong ones
    "login": "400/m/ip",
    "login_failed": "300/5m/ip,10/5m/key",
    "change_password": "10/m/user",
    "reset_password": "60/m/ip",
    "reset_mail": "5/h/key",  # those that were sent; the key is the e-mail address
    "reset_password_from_key": "120/m/ip",
    "friends": "60/m/user",  # following, blocking and hiding
    "tokens": "30/m/user",  # making them
    "continue_link": "20/h/user",  # making them
    "close_account": "10/m/user",
    "bot_account": "10/m/user",
    "practice": "120/m/key,3000/m/ip",  # moves in puzzles and when playing on; the key is the player
    "review": "60/h/user,600/h/ip",  # each takes seconds of CPU
    "advice": "60/m/key",  # the hard bot's, in a replay or as a hint; the key is the user or the address
}
if os.environ.get("TIENLEN_RATE_LIMITS", "").strip().lower() == "off":
    ACCOUNT_RATE_LIMITS = False
