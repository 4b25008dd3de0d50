"""Taps at a point on the screen, whatever lies there by then, timed on a clock that the test moves."""

import time

# A test taps faster than any person, so a page could take its next tap for the second half of a double tap.
# A key between two taps tells the page that each was meant. Only a `Finger` goes without.
EVERY_TAP_IS_MEANT = """addEventListener("mousedown", () => {
    if (!window.hasFinger) dispatchEvent(new KeyboardEvent("keydown"));
}, true)"""


class Finger:
    """Make it before the page loads. After `stop_time`, the page's time passes only in `wait`."""

    def __init__(self, page):
        self.page = page
        page.add_init_script("window.hasFinger = true")
        page.clock.install()

    def stop_time(self):
        self.page.clock.pause_at(time.time() + 5)
        self.wait(1000)

    def wait(self, milliseconds):
        self.page.clock.run_for(milliseconds)

    def tap(self, selector):
        box = self.page.locator(selector).bounding_box()
        self.spot = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        self.page.touchscreen.tap(**self.spot)

    def tap_again(self, after):
        self.wait(after)
        self.page.touchscreen.tap(**self.spot)
