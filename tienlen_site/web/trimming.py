"""Scripts and styles without their indentation and whole-line comments, which weigh a tenth of a page."""

import re

_COMMENT = r"/\*(?:(?!\*/).)*\*/"
_SPARE = {
    ".css": re.compile(rf"^ *(?:(?s:{_COMMENT})$)?", re.MULTILINE),
    ".js": re.compile(rf"^ *(?:(?s:{_COMMENT})$|//(?:(?!\*/).)*$)?", re.MULTILINE),
}


def trim(content: bytes, suffix: str) -> bytes:
    """Every line keeps its number. A file in which a string may span lines is left as it is."""
    if suffix not in _SPARE:
        return content
    text = content.decode()
    if any(line.count("`") % 2 or line.endswith("\\") for line in text.splitlines()):
        return content
    return _SPARE[suffix].sub(lambda spare: "\n" * spare[0].count("\n"), text).encode()
