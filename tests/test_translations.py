"""Every text has its Vietnamese. After changing one, run scripts/translations and fill in the catalogue."""

import re

import polib
import pytest

from harness.server import ROOT
from tests.support.texts import marked_texts, source_files, unmarked_texts

SUFFIXES = {"django": (".py", ".html", ".txt"), "djangojs": (".js",)}
each_domain = pytest.mark.parametrize("domain", SUFFIXES)


def catalogue(domain, kind="po"):
    read = polib.pofile if kind == "po" else polib.mofile
    return [entry for entry in read(ROOT / f"locale/vi/LC_MESSAGES/{domain}.{kind}") if not entry.obsolete]


def vietnamese(entry):
    return entry.msgstr or entry.msgstr_plural.get(0, "")


@each_domain
def test_no_text_is_untranslated_or_fuzzy(domain):
    assert [entry.msgid for entry in catalogue(domain) if entry.fuzzy or not entry.translated()] == []


@each_domain
def test_the_catalogue_holds_every_text_that_the_source_marks(domain):
    known = {(entry.msgctxt, entry.msgid) for entry in catalogue(domain)}
    marked = {path: marked_texts(path.read_text(), path.suffix) for path in source_files(*SUFFIXES[domain])}
    assert {path.name: texts - known for path, texts in marked.items() if texts - known} == {}
    assert known - set().union(*marked.values()) == set()


@each_domain
def test_the_compiled_catalogue_is_not_stale(domain):
    def texts(kind):
        return {(e.msgctxt, e.msgid): vietnamese(e) for e in catalogue(domain, kind) if vietnamese(e)}

    assert texts("mo") == texts("po")


@each_domain
def test_a_translation_keeps_the_placeholders_and_markup_of_its_text(domain):
    def parts(text):
        return sorted(re.findall(r"%(?:\(\w+\))?[sd]|<[^>]+>", text))

    translated = [entry for entry in catalogue(domain) if vietnamese(entry)]
    assert [e.msgid for e in translated if parts(vietnamese(e)) != parts(e.msgid_plural or e.msgid)] == []


def test_no_template_shows_a_text_that_bypasses_translation():
    found = {str(path.relative_to(ROOT)): unmarked_texts(path.read_text()) for path in source_files(".html")}
    assert {name: texts for name, texts in found.items() if texts} == {}


def test_a_bare_word_is_found_in_text_and_in_spoken_attributes():
    template = """<p class="note">{% translate "Fine" %} {{ name }} Hello</p><img alt="A card">
        {% blocktranslate %}Fine too{% endblocktranslate %}{# no matter #}<input type="submit" value="Go">"""
    assert unmarked_texts(template) == ["Hello", "A card", "Go"]


@pytest.mark.parametrize(
    ("suffix", "source"),
    [
        (".py", 'pgettext_lazy("button", "Pass"); ngettext("card", "cards", count)'),
        (".js", 'pgettext("button", "Pass"); `${ngettext("card", "cards", count)}`;'),
        (
            ".html",
            '{% translate "Pass" context "button" %}'
            "{% blocktranslate count n=1 %}card{% plural %}cards{% endblocktranslate %}",
        ),
    ],
)
def test_marked_texts_are_found_in_each_kind_of_source(suffix, source):
    assert marked_texts(source, suffix) == {("button", "Pass"), (None, "card")}
