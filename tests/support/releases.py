"""What each release stored: see tests/releases/make.py."""

import lzma

from harness.server import ROOT, Site

RELEASES = sorted(path.parent for path in ROOT.glob("tests/releases/*/tienlen.sqlite3.xz"))


def copy_of(release, folder):
    """A site, not yet started or migrated, on that release's database."""
    site = Site(folder)
    (site.folder / "tienlen.sqlite3").write_bytes(
        lzma.decompress((release / "tienlen.sqlite3.xz").read_bytes())
    )
    return site
