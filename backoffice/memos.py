"""A transfer's memo in words."""

from django.utils.translation import gettext_lazy as _

MEMOS = {
    "wager": _("Wager held"),
}


def describe(memo: str) -> str:
    return str(MEMOS.get(memo, memo))
