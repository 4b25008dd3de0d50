"""The survey finds the faults that are planted for it."""

from tests.browser.layout.survey import FAULTS, Survey
from tests.browser.pages import PHONE

PAGE = """
<meta name="viewport" content="width=device-width, initial-scale=1">
<style>button { width: 60px; height: 44px } p { white-space: nowrap }</style>
<p id="words">Some words</p>
<button id="one">A</button><button id="two">B</button>
<p id="more">More words</p>
"""

PLANTS = {
    "#words { width: 30px; overflow: hidden; text-overflow: ellipsis }": 'clipped: #words "Some words"',
    "#words { height: 6px; overflow: hidden }": 'clipped: #words "Some words"',
    "#words { position: fixed; top: 100% }": 'clipped: #words "Some words"',
    "#two { margin-left: -10px }": 'overlap: #one "A" and #two "B"',
    "#more { margin-top: -10px; width: 0 }": 'overlap: #more "More words" and #one "A"',
    "#two { height: 43px }": 'small: #two "B" 60×43',
}


def test_a_clip_an_overlap_and_a_small_target_are_each_found(new_page):
    page = new_page(PHONE)

    for style, fault in PLANTS.items():
        page.set_content(f"{PAGE}<style>{style}</style>")
        assert fault in page.evaluate(FAULTS)

    page.set_content(f"{PAGE}<style>@media (width: 640px) {{ .large-print #one {{ width: 30px }} }}</style>")
    survey = Survey(page)
    survey.look("page")
    assert survey.faults == ['page, 640×360, large print: small: #one "A" 30×44']
