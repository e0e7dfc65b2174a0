import os
import shutil

import pytest

from tests.support.browser import PASSWORD
from tests.support.club import Club


@pytest.fixture(scope="module")
def browser(missing):
    program = os.environ.get("CHROMIUM") or next(
        filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
    )
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        missing("playwright is not installed: see requirements-dev.txt")
    if not program:
        missing("Chromium was not found: put it on PATH, or set CHROMIUM")
    # Playwright runs an event loop in this thread, which Django would take for async code.
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        yield playwright.chromium.launch(executable_path=program, args=["--disable-background-networking"])


@pytest.fixture
def open_page(browser, live_server, transactional_db):
    """Opens a browser of its own. Any script error or blocked resource fails the test."""
    contexts, errors = [], []

    def opened(width=1280, **options):
        contexts.append(
            browser.new_context(base_url=live_server.url, viewport={"width": width, "height": 800}, **options)
        )
        page = contexts[-1].new_page()
        page.set_default_timeout(20_000)
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.on("console", lambda message: "Content Security" in message.text and errors.append(message.text))
        return page

    yield opened
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def club(transactional_db):
    return Club()


@pytest.fixture
def signed_in(open_page, django_user_model):
    """Opens a browser as the site admin."""
    django_user_model.objects.create_superuser("olive", password=PASSWORD)

    def opened(**options):
        page = open_page(**options)
        page.goto("/login/")
        page.get_by_label("Username").fill("olive")
        page.get_by_label("Password").fill(PASSWORD)
        page.keyboard.press("Enter")
        page.get_by_role("button", name="Sign out").wait_for()
        return page

    return opened
