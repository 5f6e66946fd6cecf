"""This module plays the browser demo as a person would, through Chromium."""

import re
import shutil
import subprocess
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright


@contextmanager
def running_demo(*command):
    """Start the demo, and yield its address."""
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as demo:
        try:
            yield next(
                found[0] for line in demo.stdout if (found := re.search(r"http://127\S+", line))
            )
        finally:
            demo.terminate()
    assert demo.returncode == 0


class DemoPage:
    def __init__(self, page):
        self.page = page
        self.messages = page.locator("#channel-message-list > article")

    def be(self, member):
        self.page.locator("#viewer-picker").select_option(label=member)
        self.page.wait_for_timeout(700)  # The page gives no sign that it has redrawn.

    @contextmanager
    def _answered(self):
        channel = self.page.locator("#channel-message-list")
        before = channel.text_content()
        yield
        expect(channel).not_to_have_text(before, timeout=20_000)
        self.page.wait_for_timeout(1_100)  # The page needs this long to scroll.

    def showing(self, words):
        """Find the last message that has these words. It must be on the screen."""
        message = self.messages.filter(has_text=words).last
        expect(message.get_by_text(words).last).to_be_in_viewport(ratio=1)
        return message.inner_text()

    def press(self, label):
        with self._answered():
            self.messages.get_by_role("button", name=label, exact=True).last.click()
        return self.latest

    def type(self, command, /, **options):
        page = self.page
        page.locator("#channel-composer-input").fill(f"/{command}")
        page.get_by_role("option").filter(
            has=page.get_by_text(f"/{command}", exact=True)
        ).first.click()
        for name, value in options.items():
            field = page.get_by_label(re.compile(f"^{name}(, required)?$"))
            if not field.count():
                page.locator(".command-ghost").click()
                page.get_by_role("option").filter(
                    has=page.get_by_text(name, exact=True)
                ).first.click()
            field.fill(str(value))
            listed = page.locator("#command-suggestion-listbox").get_by_text(str(value), exact=True)
            if listed.count():
                listed.first.click()
        with self._answered():
            page.locator("#send-message").click()
        return self.latest

    @property
    def latest(self):
        return self.messages.last.inner_text()


@contextmanager
def demo_page(url, width=1200, height=900):
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=quiet)
        page = browser.new_page(viewport={"width": width, "height": height})
        page.goto(url)
        demo = DemoPage(page)
        expect(demo.messages.last).to_contain_text("Start here", timeout=20_000)
        yield demo
        browser.close()
