"""Debian's Firefox and WebKitGTK, which Playwright cannot drive: it needs builds of its own.

Debian has no geckodriver, so Firefox is driven by WebDriver BiDi. WebKitGTK has classic WebDriver.
"""

import json
import os
import shutil
import signal
import subprocess
import urllib.request
from contextlib import contextmanager

from websockets.sync.client import connect

from harness.server import free_port, is_listening, wait_for

# Where a tap lands, or null: a card's corner, or the middle of anything else, if nothing covers it.
SPOT = """((element) => {
    if (!element || element.matches("[aria-disabled=true]")) return null;
    const box = element.getBoundingClientRect();
    const [x, y] = element.matches(".held") ? [12, 24] : [box.width / 2, box.height / 2];
    const spot = { x: Math.round(box.x + x), y: Math.round(box.y + y) };
    const still = document.getAnimations().every((move) => move.playState !== "running"
        || move.effect.getTiming().iterations === Infinity || !move.effect.target.closest("#hand"));
    return still && element.contains(document.elementFromPoint(spot.x, spot.y)) ? spot : null;
})"""


@contextmanager
def running(command, folder, **environment):
    """Runs a program with a home of its own, and ends it with its children."""
    with (folder / f"{command[0]}.log").open("w") as log:
        environment = {"PATH": os.environ["PATH"], "HOME": str(folder), **environment}
        process = subprocess.Popen(command, env=environment, stdout=log, stderr=log, start_new_session=True)
    try:
        yield
    finally:
        os.killpg(process.pid, signal.SIGKILL)
        process.wait()


class Engine:
    """Each engine adds `go(url)`, `evaluate(expression)` for a string, and `perform(actions)`."""

    def read(self, expression):
        return json.loads(self.evaluate(f"JSON.stringify(({expression}) ?? null)"))

    def until(self, expression):
        return wait_for(lambda: self.read(expression), what=f"{expression} in {type(self).__name__}")

    def click(self, selector):
        spot = self.until(f"{SPOT}(document.querySelector({json.dumps(selector)}))")
        steps = [
            {"type": "pointerMove", **spot},
            *({"type": f"pointer{way}", "button": 0} for way in ("Down", "Up")),
        ]
        self.perform([{"type": "pointer", "id": "mouse", "actions": steps}])


class Firefox(Engine):
    def __init__(self, folder, stack):
        self.port, self.stack = free_port(), stack
        # It looks up no name, so it cannot call home.
        (folder / "user.js").write_text('user_pref("network.dns.disabled", true);\n')
        program = "firefox-esr" if shutil.which("firefox-esr") else "firefox"
        options = ["--headless", "--profile", str(folder), "--remote-debugging-port", str(self.port)]
        stack.enter_context(running([program, *options], folder))

    def attach(self):
        wait_for(lambda: is_listening(self.port), what="Firefox")
        address = f"ws://127.0.0.1:{self.port}/session"
        self.socket = self.stack.enter_context(connect(address, proxy=None, open_timeout=60, close_timeout=0))
        self._call("session.new", capabilities={})
        self.context = self._call("browsingContext.create", type="tab")["context"]
        self._call(
            "browsingContext.setViewport", context=self.context, viewport={"width": 360, "height": 640}
        )

    def _call(self, method, **params):
        self.socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        reply = json.loads(self.socket.recv(120))
        assert reply["type"] == "success", reply
        return reply["result"]

    def go(self, url):
        self._call("browsingContext.navigate", context=self.context, url=url, wait="complete")

    def evaluate(self, expression):
        reply = self._call(
            "script.evaluate", expression=expression, target={"context": self.context}, awaitPromise=False
        )
        assert reply["type"] == "success", reply
        return reply["result"]["value"]

    def perform(self, actions):
        self._call("input.performActions", context=self.context, actions=actions)


class WebKit(Engine):
    def __init__(self, folder, stack):
        self.port = free_port()
        # It has no headless mode. Xvfb finds a free display, and prints its number.
        stack.enter_context(running(["Xvfb", "-displayfd", "1", "-screen", "0", "800x600x24"], folder))
        log = folder / "Xvfb.log"
        [display] = wait_for(
            lambda: [line for line in log.read_text().splitlines() if line.isdigit()], what="Xvfb"
        )
        environment = {"DISPLAY": f":{display}", "WEBKIT_DISABLE_COMPOSITING_MODE": "1", "NO_AT_BRIDGE": "1"}
        stack.enter_context(running(["WebKitWebDriver", f"--port={self.port}"], folder, **environment))

    def attach(self):
        wait_for(lambda: is_listening(self.port), what="WebKitWebDriver")
        self.session = f"http://127.0.0.1:{self.port}/session"
        self.session += "/" + self._call("", capabilities={})["sessionId"]

    def _call(self, path, **body):
        request = urllib.request.Request(self.session + path, json.dumps(body).encode())
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=120) as reply:
            return json.load(reply)["value"]

    def go(self, url):
        self._call("/url", url=url)

    def evaluate(self, expression):
        return self._call("/execute/sync", script=f"return {expression}", args=[])

    def perform(self, actions):
        self._call("/actions", actions=actions)
