"""A real Chromium: the one on PATH."""

import shutil
import warnings
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")
MISSING = (
    f"The dashboard's browser tests were skipped, since none of {', '.join(NAMES)} is on PATH. "
    "Install one, such as with `sudo apt-get install chromium`."
)
PATIENCE_MS = 90_000


@contextmanager
def chromium():
    if not (program := next(filter(None, map(shutil.which, NAMES)), None)):
        warnings.warn(MISSING, stacklevel=1)
        pytest.skip(MISSING)
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=["--disable-gpu", "--disable-quic"])
        yield browser
        browser.close()
