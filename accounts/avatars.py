"""The pictures that a player may choose from: animals of the Vietnamese zodiac."""

from django.utils.translation import gettext_lazy as _

AVATARS = {
    "mouse": _("Mouse"),
    "buffalo": _("Buffalo"),
    "tiger": _("Tiger"),
    "cat": _("Cat"),
    "monkey": _("Monkey"),
    "rooster": _("Rooster"),
    "dog": _("Dog"),
    "pig": _("Pig"),
}
