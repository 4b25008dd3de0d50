"""The check that the other tests rely on can fail, although their pages are transparent."""

import pytest

from tests.browser.pages import assert_accessible

PALE = """<p style="color: #eee; background: #fff">Pale words</p>"""


@pytest.mark.parametrize("body", [PALE, f"<dialog open>{PALE}</dialog>"], ids=["page", "dialog"])
def test_it_finds_poor_contrast_and_a_button_without_a_name(new_page, body):
    page = new_page()
    page.goto(
        f"data:text/html,<html lang=en><title>A page</title>{body}<button></button>".replace("#", "%23")
    )
    assert page.evaluate("getComputedStyle(document.documentElement).opacity") == "0"
    with pytest.raises(AssertionError, match=r"(?s)^button-name at .*color-contrast at "):
        assert_accessible(page)
