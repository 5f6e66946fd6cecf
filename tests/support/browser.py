"""This module plays the browser demo as a person would, through Chromium."""

import re
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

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
        self.form = page.locator("#modal-root .modal-dialog")
        self.suggested = page.locator("#command-suggestion-listbox")

    def _settle(self):
        self.page.wait_for_function("() => window.simcordPreview.ready")
        self.page.wait_for_timeout(700)  # The page needs this long to scroll.

    @contextmanager
    def _answered(self):
        """Wait until the bot has answered what the block does, even if nothing changes."""
        last = "window.simcordPreview.lastAction"
        before = self.page.evaluate(f"{last}?.requestId ?? null")
        yield
        self.page.wait_for_function(f"id => ({last}?.requestId ?? null) !== id", arg=before)
        self._settle()

    def be(self, member):
        picker = self.page.locator("#viewer-picker")
        if picker.locator("option:checked").inner_text() != member:
            with self._answered():
                picker.select_option(label=member)

    def showing(self, words):
        """Find the last message that has these words. It must be on the screen."""
        message = self.messages.filter(has_text=words).last
        expect(message.get_by_text(words).last).to_be_in_viewport(ratio=1)
        return message.inner_text()

    def button(self, label):
        return self.messages.get_by_role("button", name=label, exact=True).last

    def press(self, label):
        with self._answered():
            self.button(label).click()
        return self.latest

    def pick(self, *labels, menu=""):
        """Pick by the start of each label, in the last menu that shows the words of `menu`.

        In a menu that takes several, picking one that is ticked unticks it.
        """
        self.messages.locator(".select-trigger").filter(has_text=menu).last.click()
        listed = self.page.locator(".select-options:visible")
        several = listed.get_attribute("aria-multiselectable") == "true"
        with self._answered():
            for label in labels:
                listed.get_by_text(re.compile(f"^{re.escape(label)}")).first.click()
            if several:
                self.page.get_by_role("button", name="Apply", exact=True).last.click()
        return self.latest

    def fill(self, *texts):
        """Fill the open form's boxes in order, and submit it. None leaves a box as it is."""
        for position, text in enumerate(texts):
            if text is not None:
                self.form.get_by_role("textbox").nth(position).fill(text)
        with self._answered():
            self.form.get_by_role("button", name="Submit").click()
        return self.latest

    def download(self):
        """Download the last file, and return its name and bytes."""
        with self.page.expect_download() as started:
            self.messages.get_by_role("button", name=re.compile("^Download ")).last.click()
        return started.value.suggested_filename, started.value.path().read_bytes()

    def screenshot(self, path):
        self.page.screenshot(path=path)

    def _begin(self, command):
        page = self.page
        if (draft := page.get_by_role("button", name="Exit command mode")).is_visible():
            draft.click()
        page.locator("#channel-composer-input").fill(f"/{command}")
        page.get_by_role("option").filter(
            has=page.get_by_text(f"/{command}", exact=True)
        ).first.click()

    def _enter(self, name, value):
        page = self.page
        field = page.get_by_label(re.compile(f"^{name}(, required)?$"))
        if not field.count():
            page.locator(".command-ghost").click()
            page.get_by_role("option").filter(has=page.get_by_text(name, exact=True)).first.click()
        if isinstance(value, Path):
            page.locator("#channel-composer input[type=file]").set_input_files(value)
        else:
            field.fill(str(value))
        self._settle()  # This lets autocomplete answer.

    def suggestions(self, command, option, typed=""):
        """Return what autocomplete offers, and leave it on the screen."""
        self._begin(command)
        self._enter(option, typed)
        self._settle()
        return self.suggested.get_by_role("option").all_inner_texts()

    def type(self, command, /, **options):
        """Send a command. Give a `Path` for an option that takes a file."""
        self._begin(command)
        for name, value in options.items():
            self._enter(name, value)
            if (listed := self.suggested.get_by_text(str(value), exact=True)).count():
                listed.first.click()
                self._settle()
        with self._answered():
            self.page.locator("#send-message").click()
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
