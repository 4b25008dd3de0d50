import pytest
from django.core.exceptions import ValidationError
from django.utils import translation
from hypothesis import given, settings
from hypothesis import strategies as st

from accounts.amounts import AmountField, BadAmount, format_amount, parse_amount


@pytest.mark.parametrize(
    "text",
    [
        "1000",
        "1.000",
        "1,000",
        "1 000",
        "1k",
        "1K",
        " 1 k ",
        "1\u00a0000",
        "1\u202f000",
        "１０００",
        "1 nghìn",
    ],
)
def test_a_thousand_as_people_type_it(text):
    assert parse_amount(text) == 1000


@pytest.mark.parametrize(
    ("text", "chips"),
    [
        ("1.5k", 1500),
        ("2,25k", 2250),
        ("0.5k", 500),
        ("1tr", 10**6),
        ("1,05 triệu", 1_050_000),
        ("1 000k", 10**6),
    ],
)
def test_a_unit_multiplies(text, chips):
    assert parse_amount(text) == chips


@pytest.mark.parametrize(
    ("text", "message"),
    [
        *[(text, "Chips are whole") for text in ("1.5", "1,5", "10.00")],
        *[(text, "negative") for text in ("-5", "−5")],
        ("1.500k", "two ways"),
        *[
            (text, "whole number")
            for text in ("", "k", "abc", "1e3", "0.100", "1.000,000", "1000.000", "1_000", "9" * 5000)
        ],
    ],
    ids=lambda value: value[:12],
)
def test_anything_else_gets_a_message_that_names_the_cause(text, message):
    with translation.override("en"), pytest.raises(BadAmount, match=message):
        parse_amount(text)


@settings(derandomize=True, deadline=None, database=None)
@given(st.integers(0, 10**15), st.sampled_from(["vi", "en"]))
def test_what_the_site_prints_it_reads_back(chips, language):
    with translation.override(language):
        assert parse_amount(format_amount(chips)) == chips


def test_the_field_keeps_to_its_limits_and_says_them():
    field = AmountField(max_value=10**6, required=False)
    assert [field.clean(text) for text in ("1", "1.000.000", " ")] == [1, 10**6, None]
    for text in ("0", "1000001"):
        with translation.override("en"), pytest.raises(ValidationError, match="from 1 to 1,000,000"):
            field.clean(text)
