"""What every browser test needs: devices, signing up, and the accessibility check."""

import itertools
import re
import secrets
from functools import cache

from harness.client import PASSWORD, Player
from harness.server import ROOT
from tests.browser.fingers import EVERY_TAP_IS_MEANT

PATIENCE_MS = 15_000

TOUCH = {"has_touch": True, "is_mobile": True}
PHONE = {"viewport": {"width": 360, "height": 640}, **TOUCH}
PHONE_SIDEWAYS = {"viewport": {"width": 640, "height": 360}, **TOUCH}
TABLET = {"viewport": {"width": 768, "height": 1024}, **TOUCH}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}

# A transparent page is laid out and answers taps as usual, but Chromium does not fill in its pixels.
STOP_PAINTING = """{
    window.transparency = new CSSStyleSheet();
    transparency.replaceSync(":root, dialog, ::backdrop { opacity: 0 !important }");
    document.adoptedStyleSheets.push(transparency);
}"""

# The page builds its sounds as usual, but no thread runs to play them, or the silence between them.
STOP_SOUND = """window.AudioContext = class extends OfflineAudioContext {
    state = "running";
    constructor() { super(1, 1, 48000); }
}"""

# It runs only the rules whose faults are serious or critical. Contrast is checked only in what can be seen.
RUN_AXE = """async () => {
    const isMild = (rule) => ["minor", "moderate"].includes(rule.impact);
    const rules = Object.fromEntries(axe._audit.rules.filter(isMild).map(({id}) => [id, {enabled: false}]));
    const transparency = window.transparency ?? {};
    transparency.disabled = true;
    const results = await axe.run({rules, resultTypes: ["violations"], preload: false, selectors: false});
    transparency.disabled = false;
    return results.violations;
}"""

_numbers = itertools.count(10)


def new_context(browser, url, device, *, language="vi", **options):
    options = {"base_url": url, "locale": language, "reduced_motion": "reduce", **device, **options}
    context = browser.new_context(**options)
    context.add_init_script(EVERY_TAP_IS_MEANT)
    context.set_default_timeout(PATIENCE_MS)
    context.add_cookies([{"name": "django_language", "value": language, "url": url}])
    return context


def watch_console(context, errors, allow=None):
    def note(text):
        # A script that could not be fetched is reported twice. Its failed request is judged instead.
        if not (text.startswith("Failed to fetch dynamically") or (allow and re.search(allow, text))):
            errors.append(text)

    context.on("console", lambda line: line.type == "error" and note(f"{line.text} {line.location['url']}"))
    context.on("weberror", lambda event: note(event.error.stack or event.error.message))


def unused_name(name):
    """Tests share a site, where a name can be taken only once."""
    return f"{name} {next(_numbers)}"


def sign_up(page, name=None):
    """Fills in the sign-up form, going there first unless the page shows it. Returns the name."""
    name = name or f"p{secrets.token_hex(4)}"
    if "/accounts/signup/" not in page.url:
        page.goto("/accounts/signup/")
    page.fill("[name=username]", name)
    page.fill("[name=password1]", PASSWORD)
    page.press("[name=password1]", "Enter")
    page.wait_for_url(lambda url: "/accounts/signup/" not in url)
    return name


def sign_in_as(page, player: Player):
    """Gives the page the session of a player who signed up over HTTP, which is quicker than the form."""
    page.context.add_cookies([{"name": c.name, "value": c.value, "url": player.url} for c in player.cookies])
    return player


@cache
def _axe_source():
    return (ROOT / "node_modules/axe-core/axe.min.js").read_text()


def assert_accessible(page):
    """Fails on whatever axe-core finds serious or critical."""
    page.wait_for_load_state()  # A script that ran in the middle of the check would confuse it.
    if not page.evaluate("'axe' in window"):
        page.evaluate(_axe_source())
    serious = [
        f"{violation['id']} at {node['html']}: {node['failureSummary']}"
        for violation in page.evaluate(RUN_AXE)
        for node in violation["nodes"]
    ]
    assert not serious, "\n".join(serious)


def assert_fits_and_is_accessible(page, path=None):
    if path:
        page.goto(path)
    assert_accessible(page)
    assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"], page.url
