"""A script or a style sheet is sent with all that it imports: the table's are about 100 files.

Over HTTP/1.1 a browser has six on their way at once, which on a slow line is 40 a second. Bundlers need
Node.js and a build step. This knows only the forms of `import` and `export` that the site's own files use.
"""

import posixpath
import re
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from django.conf import settings

import games
from tienlen_site.web.trimming import trim

ROOT = Path(games.__file__).resolve().parent / "static"

_IMPORT = re.compile(r'^(import|export) (?:\{([^}]*)\} from )?"(\.[^"]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async function|function|class|const) (\w+))", re.MULTILINE)
_LATER_IMPORT = re.compile(r'\bimport\("(\.[^"]+)"\)')
_UNKNOWN = re.compile(r"^(?:import[ {]|export |@import).*|\bimport\((?!\"/).*", re.MULTILINE)
_STYLE_IMPORT = re.compile(r'^@import "([^"]+)";$', re.MULTILINE)
_STYLE_URL = re.compile(r'url\("([^"#:/][^":]*)"\)')
# A page's scripts share this, so a module that came with several of them runs once.
_REGISTRY = 'const $modules = (globalThis[Symbol.for("modules")] ??= {});\n'

Version = tuple[str, int]  # a file's name under ROOT, and when it was changed


class LinkError(Exception):
    pass


class Source(NamedTuple):
    text: str
    imports: list[tuple[str, list[str]]]  # each file, and the names taken from it
    exports: list[str]


def versions(name: str) -> tuple[Version, ...]:
    """The file and all that it imports, in the order in which a browser would run them."""
    found: dict[str, int] = {}

    def visit(name: str, importers: tuple[str, ...]) -> None:
        if name in importers:
            raise LinkError(f"These import each other: {', '.join(importers[importers.index(name) :])}")
        if name not in found:
            modified = (ROOT / name).stat().st_mtime_ns
            for other, _names in _source(name, modified).imports:
                visit(other, (*importers, name))
            found[name] = modified

    visit(name, ())
    return tuple(found.items())


def link(files: tuple[Version, ...]) -> bytes:
    sources = {name: _source(name, modified) for name, modified in files}
    entry = files[-1][0]
    if entry.endswith(".css") or not (sources[entry].imports or sources[entry].exports):
        return "".join(source.text for source in sources.values()).encode()
    parts = [_REGISTRY]
    for name, source in sources.items():
        for other, taken in source.imports:
            if missing := set(taken) - set(sources[other].exports):
                raise LinkError(f"{name} imports {', '.join(sorted(missing))}, which {other} does not export")
        exports = ", ".join(source.exports)
        parts.append(f'$modules["{name}"] ??= (() => {{{source.text}\nreturn {{{exports}}};\n}})();\n')
    # Under other names, which hide no global from the modules above.
    parts += [
        f'const _{n} = $modules["{entry}"].{n};\nexport {{_{n} as {n}}};\n' for n in sources[entry].exports
    ]
    return "".join(parts).encode()


@lru_cache(maxsize=512)
def _source(name: str, modified: int) -> Source:
    path = ROOT / name
    text = trim(path.read_text("utf-8").encode(), path.suffix).decode()
    source = (_style if path.suffix == ".css" else _script)(name, text)
    if unknown := _UNKNOWN.search(source.text):
        raise LinkError(f"{name} has a form of import or export that cannot be linked: {unknown[0]}")
    return source


def _beside(name: str, relative: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(name), relative))


def _style(name: str, text: str) -> Source:
    imported = _STYLE_IMPORT.findall(text)
    text = _STYLE_URL.sub(lambda url: f'url("{settings.STATIC_URL}{_beside(name, url[1])}")', text)
    return Source(_STYLE_IMPORT.sub("", text), [(_beside(name, other), []) for other in imported], [])


def _script(name: str, text: str) -> Source:
    imports, exports = [], [found[2] for found in _EXPORT.finditer(text)]

    def take(found: re.Match[str]) -> str:
        verb, listed, other = found[1], found[2] or "", _beside(name, found[3])
        names = [words for part in listed.split(",") if (words := part.split())]  # [a] or [a, "as", b]
        imports.append((other, [words[0] for words in names]))
        if verb == "export":
            exports.extend(words[-1] for words in names)
        return f'const {{{listed.replace(" as ", ": ")}}} = $modules["{other}"];' if names else ""

    text = _EXPORT.sub(r"\1", _IMPORT.sub(take, text))
    text = _LATER_IMPORT.sub(lambda later: f'import("{settings.STATIC_URL}{_beside(name, later[1])}")', text)
    text = text.replace("import.meta.url", f'new URL("{settings.STATIC_URL}{name}", import.meta.url).href')
    return Source(text, imports, exports)
