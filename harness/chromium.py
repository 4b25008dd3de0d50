"""Starting Chromium for Playwright."""

import shutil


def launch(playwright):
    """Debian's headless shell if it is there, which draws no browser around each page; else its Chromium."""
    program = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    return playwright.chromium.launch(executable_path=program, args=["--disable-gpu"])
