"""Amounts of chips as people type them, in Vietnamese or English."""

import re
import unicodedata
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils import numberformat
from django.utils.translation import get_language
from django.utils.translation import gettext as _

MAX_TEXT = 30
UNITS = {"k": 3, "nghìn": 3, "nghin": 3, "ngàn": 3, "ngan": 3, "m": 6, "tr": 6, "triệu": 6, "trieu": 6}
WHOLE = r"[0-9]+|[1-9][0-9]{0,2}(?P<mark>[., ])[0-9]{3}(?:(?P=mark)[0-9]{3})*"
AMOUNT = re.compile(
    rf"(?:(?P<whole>{WHOLE})|(?P<integer>[0-9]+)[.,](?P<fraction>[0-9]{{1,2}})) ?(?P<unit>{'|'.join(UNITS)})?"
)


class BadAmount(ValueError):
    """Its text is for the person who typed the amount."""


def parse_amount(text: str) -> int:
    """1000, 1.000, 1,000, 1 000 and 1k are a thousand; 1.5k is 1500; 1.5 is a `BadAmount`."""
    typed = " ".join(unicodedata.normalize("NFKC", text).lower().split())
    if typed.startswith(("-", "−")):
        raise BadAmount(_("An amount cannot be negative."))
    match = AMOUNT.fullmatch(typed) if len(typed) <= MAX_TEXT else None
    if match is None:
        raise BadAmount(_("Enter a whole number of chips, such as 1000, 1.000 or 1k."))
    zeros = UNITS.get(match["unit"], 0)
    if match["fraction"]:
        if not zeros:
            raise BadAmount(_("Chips are whole. Enter a number such as 1500 or 1.5k."))
        return int(match["integer"] + match["fraction"].ljust(zeros, "0"))
    if zeros and match["mark"] in (".", ",") and match["whole"].count(match["mark"]) == 1:
        # 1.500k is a million and a half to one reader and fifteen hundred to another.
        raise BadAmount(_("That amount can be read in two ways. Write it out in digits."))
    return int(re.sub("[., ]", "", match["whole"]) + "0" * zeros)


def format_amount(chips: int) -> str:
    """1.000 for a Vietnamese reader, 1,000 for an English one."""
    mark = "." if (get_language() or "").startswith("vi") else ","
    return str(numberformat.format(chips, "", grouping=3, thousand_sep=mark, force_grouping=True))


class AmountField(forms.Field):
    """A whole number of chips within `min_value` and `max_value`."""

    widget = forms.TextInput(attrs={"autocomplete": "off", "autocapitalize": "none"})

    def __init__(self, *, min_value: int = 1, max_value: int = 10**12, **options: Any) -> None:
        super().__init__(**options)
        self.min_value = min_value
        self.max_value = max_value

    def to_python(self, value: Any) -> int | None:
        if value is None or not str(value).strip():
            return None
        try:
            chips = parse_amount(str(value))
        except BadAmount as error:
            raise ValidationError(str(error), "invalid") from None
        if not self.min_value <= chips <= self.max_value:
            limits = {"min": format_amount(self.min_value), "max": format_amount(self.max_value)}
            raise ValidationError(_("Enter an amount from %(min)s to %(max)s."), "out_of_range", limits)
        return chips
