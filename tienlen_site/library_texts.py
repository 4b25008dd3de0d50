"""Texts of Django and allauth that people meet here, marked again so that our catalogue translates them.

allauth has no Vietnamese. Nothing imports this module: only `makemessages` reads it.
"""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

TEXTS = (
    # Django: texts that its Vietnamese lacks or words badly.
    _("This field is required."),
    _("Enter a valid email address."),
    _("Null characters are not allowed."),
    _("This password is too common."),
    ngettext_lazy(
        "This password is too short. It must contain at least %d character.",
        "This password is too short. It must contain at least %d characters.",
    ),
    # Django's admin: the same, in the back office.
    _("Error:"),
    _("Action:"),
    _("Go"),
    _("Run the selected action"),
    _("0 of %(cnt)s selected"),
    ngettext_lazy("%(total_count)s selected", "All %(total_count)s selected"),
    _(" By %(filter_title)s "),
    # allauth: forms and messages.
    _("Password"),
    _("Password (again)"),
    _("Current Password"),
    _("New Password"),
    _("New Password (again)"),
    _("Email"),
    _("Email (optional)"),
    _("Email address"),
    _("Forgot your password?"),
    _("You must type the same password each time."),
    _("Please type your current password."),
    _("Incorrect password."),
    _("Too many failed login attempts. Try again later."),
    _("This account is currently inactive."),
    _("The password reset token was invalid."),
    _("Be patient, you are sending too many requests."),
    _("This step has expired. Please start again."),
    _("Password successfully changed."),
    _("Password successfully set."),
    _("You have signed out."),
    # allauth: confirming who you are.
    _("Enter your password:"),
    _("Enter an authenticator code:"),
    _("Confirm"),
    _("Cancel"),
    _("Use your password"),
    _("Use authenticator app or code"),
    # allauth: two-factor authentication.
    _("Code"),
    _("Authenticator code"),
    _("Incorrect code."),
    _("Authenticator app activated."),
    _("Authenticator app deactivated."),
    _("You cannot deactivate two-factor authentication."),
    _("You cannot generate recovery codes without having two-factor authentication enabled."),
    _("A new set of recovery codes has been generated."),
)
