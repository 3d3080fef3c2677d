import os
import shutil
from importlib import import_module

import pytest

import lamplighter
from tests.support.browser import PHONE, Tab


@pytest.fixture(scope="module")
def browser():
    """Chromium. If LAMPLIGHTER_BROWSER names it, its absence is a failure and no reason to skip.

    It closes with the module, since Playwright's event loop would be in the way of other tests.
    """
    named = os.environ.get("LAMPLIGHTER_BROWSER")
    program = named or shutil.which("chromium") or shutil.which("google-chrome")
    if not program:
        pytest.skip("there is no chromium on PATH, and LAMPLIGHTER_BROWSER names none")
    api = (import_module if named else pytest.importorskip)("playwright.sync_api")
    with api.sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=program, args=["--disable-gpu"])
        yield launched
        launched.close()


@pytest.fixture(scope="session")
def large():
    return next(iter(lamplighter.generate("akagram", 25, 25, "easy", seed=1)))


@pytest.fixture(
    params=[
        "Object.defineProperty(window, 'localStorage', { get() { throw new Error('denied'); } })",
        "Storage.prototype.setItem = () => { throw new Error('full'); }",
    ],
    ids=["denied", "full"],
)
def denial(request):
    """A script after which the browser stores nothing."""
    return request.param


@pytest.fixture
def visit(browser, tmp_path):
    """Publishes puzzles and opens the page, on a phone and with a clock that the test winds.

    The test fails if the page logs anything, as it does when it breaks its policy, or asks for
    anything but itself.
    """
    file, contexts, faults = tmp_path / "page.html", [], []

    def open_page(*puzzles, device=PHONE, script="", beside=None, **options):
        if not beside:
            lamplighter.publish(puzzles, file, **options)
            contexts.append(browser.new_context(**device))
            contexts[-1].clock.install(time=1e9)
            contexts[-1].clock.pause_at(1e9 + 60)
        page = contexts[-1].new_page()
        page.set_default_timeout(20_000)
        page.on("pageerror", faults.append)
        page.on("console", faults.append)
        page.on("request", lambda sent: sent.url.startswith(file.as_uri()) or faults.append(sent))
        page.add_init_script(script)
        page.goto(file.as_uri())
        return Tab(page, beside.puzzle if beside else puzzles[0])

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []
