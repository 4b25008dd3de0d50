"""Looks at one state of a page on three phones, in ordinary and in large print."""

from pathlib import Path

from accounts.names import MAX_LENGTH
from tests.browser.pages import assert_accessible

SIZES = [(320, 568), (640, 360), (360, 640)]
FAULTS = (Path(__file__).parent / "faults.js").read_text().rstrip(";\n")

# Opens what is folded, and takes away what would go by itself in a moment.
PREPARE = """() => {
    document.querySelectorAll(".fold").forEach((fold) => (fold.open = true));
    document.querySelectorAll(".stamp, .seat-bubble").forEach((passing) => passing.remove());
    document.getElementById("flash")?.setAttribute("hidden", "");
}"""

# Waits for the new size to arrive. Resize observers run after a frame's callbacks, before the next task.
SET_PRINT = """async (large, width) => {
    while (document.documentElement.clientWidth !== width) await new Promise(requestAnimationFrame);
    document.documentElement.classList.toggle("large-print", large);
    await document.fonts.ready;
    await new Promise(requestAnimationFrame);
    await new Promise(setTimeout);
}"""


def longest_names(mark):
    """Five names of 40 letters, which a `mark` of two letters tells from those of other tests."""
    names = [
        f"Công Tuyền Tôn {mark} Nguyễn Thị Phương Thảo",
        f"NGUYỄN HOÀNG {mark} MINH QUANG A HƯƠNG GIANG",
        f"nguyenhoangminhquang_{mark}_muadong_19902000",
        f"{'W' * 19}{mark}{'M' * 19}",
        f"Trương Huỳnh {mark} Ngọc Hoàng Nghiêm Thường",
    ]
    assert {len(name) for name in names} == {MAX_LENGTH}
    return names


class Survey:
    """Gathers faults, so that one run reports them all."""

    def __init__(self, page):
        self.page = page
        self.sizes = SIZES
        self.faults = []

    def look(self, state, *, axe=False, also="() => []"):
        """`also` is a script that lists further faults."""
        self.page.evaluate(PREPARE)
        for width, height in self.sizes:
            self.page.set_viewport_size({"width": width, "height": height})
            self.note(f"{state}, {width}×{height}", also)
        # What axe-core checks is the same in both languages.
        if axe and self.page.evaluate("document.documentElement.lang") == "vi":
            assert_accessible(self.page)

    def note(self, where, also):
        """Looks in large print, and then in the ordinary print in which it leaves the page."""
        script = f"""async (width) => {{
            const [setPrint, faults, also] = [{SET_PRINT}, {FAULTS}, {also}];
            const look = (large) => setPrint(large, width).then(() => [...faults(), ...also()]);
            return [await look(true), await look(false)];
        }}"""
        large, ordinary = self.page.evaluate(script, self.page.viewport_size["width"])
        self.faults += [f"{where}, large print: {fault}" for fault in large]
        self.faults += [f"{where}: {fault}" for fault in ordinary]

    def assert_clean(self):
        assert not self.faults, "\n".join(self.faults)
