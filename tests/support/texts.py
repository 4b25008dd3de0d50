"""Finds the texts in the source, with no need for gettext's programs."""

import io
import re
from html.parser import HTMLParser

from babel.messages.extract import DEFAULT_KEYWORDS, extract
from django.utils.translation.template import templatize

from harness.server import ROOT

BUNDLES = ROOT / "games/bundles"
KEYWORDS = DEFAULT_KEYWORDS | {
    f"{name}_lazy": DEFAULT_KEYWORDS[name] for name in ("gettext", "ngettext", "pgettext", "npgettext")
}
KEYWORDS["gettext_noop"] = None
NOT_SHOWN = re.compile(
    r"{%\s*(blocktrans(?:late)?|comment)\b.*?{%\s*end\1\s*%}"
    r"|{%\s*block (\w*class|bodyclass|coltype|place)\s*%}.*?{%\s*endblock.*?%}"
    r"|{%.*?%}|{{.*?}}|{#.*?#}",
    re.DOTALL,
)
SPOKEN_ATTRIBUTES = {"alt", "title", "placeholder", "aria-label", "data-label"}
SAME_IN_EVERY_LANGUAGE = re.compile(
    r"Tiến Lên|Miền Nam|CSV|Excel|JSON|SHA-256|TIENLEN_\w+=on|(tienlen serve|scripts/run) --url"
)


def source_files(*suffixes):
    folders = [
        path.parent
        for path in ROOT.glob("*/__init__.py")
        if path.parent.name not in ("tests", "benchmarks", "harness")
    ]
    paths = (path for folder in [*folders, ROOT / "templates"] for path in folder.rglob("*"))
    return sorted(path for path in paths if path.suffix in suffixes and not path.is_relative_to(BUNDLES))


def marked_texts(source, suffix):
    """The (context, text) pairs that a file's source marks for translation."""
    if suffix in (".html", ".txt"):
        # What Django makes of a template is only nearly Python, so each call is taken out of it.
        string = r"""u?(?:'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")"""
        source = "\n".join(re.findall(rf"\b(?:n?p?gettext|_)\({string}(?:, {string})*", templatize(source)))
        source = source.replace("\n", ")\n") + ")" * bool(source)
    method = "javascript" if suffix == ".js" else "python"
    found = extract(method, io.BytesIO(source.encode()), KEYWORDS, options={"parse_template_string": True})
    return {(context, text if isinstance(text, str) else text[0]) for _, text, _, context in found}


class _VisibleText(HTMLParser):
    def __init__(self):
        super().__init__()
        self.texts = []

    def handle_starttag(self, tag, attributes):
        is_button = tag == "input" and ("type", "submit") in attributes
        spoken = SPOKEN_ATTRIBUTES | {"value"} if is_button else SPOKEN_ATTRIBUTES
        self.texts += [value for name, value in attributes if name in spoken and value]

    def handle_data(self, data):
        self.texts.append(data)


def unmarked_texts(template):
    """The words that a template shows or speaks without translating them."""
    parser = _VisibleText()
    parser.feed(NOT_SHOWN.sub("", template))
    parser.close()
    has_word = re.compile(r"[^\W\d_]{2}").search
    return [text.strip() for text in parser.texts if has_word(SAME_IN_EVERY_LANGUAGE.sub("", text))]
