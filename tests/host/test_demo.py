import re
import signal
import subprocess

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.browser import CHROMIUM, LAUNCH
from tests.wire.process import FATEBOT

# Only a hang takes this long. Every step waits on the page's state.
PATIENCE_MS = 60_000


def settled(page, suggestions_for=None):
    """Wait for the page to be idle, with an option's suggestions drawn if one is named."""
    page.wait_for_function(
        """option => {
            const now = window.simcordPreview, asked = now?.commandPicker.autocomplete;
            return now?.ready && (!option || asked.option == option && asked.state == "answered");
        }""",
        arg=suggestions_for,
    )


@pytest.mark.skipif(not CHROMIUM, reason="needs chromium on PATH")
def test_roll_and_choose_a_cost_in_a_browser(tmp_path):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([FATEBOT, "demo"], text=True, **pipes) as demo:
        try:
            address = re.search(r"http://\S+", demo.stdout.readline())[0]
            assert re.match(r"http://(127\.0\.0\.1|localhost):", address)
            with sync_playwright() as playwright:
                page = playwright.chromium.launch(**LAUNCH).new_page()
                page.set_default_timeout(PATIENCE_MS)
                expect.set_options(timeout=PATIENCE_MS)
                page.goto(address)
                messages = page.locator("#channel-message-list")
                expect(messages).to_contain_text("Is the door locked?")
                settled(page)
                page.locator("#channel-composer-input").fill("I toss a coin. [[1d1+41]]")
                page.get_by_role("button", name="Send", exact=True).click()
                expect(messages).to_contain_text("Rolled 42")
                settled(page)
                page.locator("#channel-composer-input").click()
                page.keyboard.type("/roll4df")
                settled(page)
                page.get_by_role("option", name=re.compile("roll4df")).click()
                page.locator("input[data-option=skill]").fill("-9")
                # Suggestions that came later would replace the list of options.
                settled(page, "skill")
                page.get_by_role("button", name=re.compile(r"\d+ more")).click()
                page.get_by_role("option", name=re.compile("^diff")).click()
                page.locator("input[data-option=diff]").fill("Superb")
                settled(page, "diff")
                page.get_by_role("option", name="Superb (+5)").click()
                settled(page)
                page.get_by_role("button", name="Send", exact=True).click()
                expect(messages).to_contain_text("Skill: -9. Difficulty: Superb (+5).")
                settled(page)
                messages.get_by_role("button", name="Succeed at a serious cost").last.click()
                expect(messages).to_contain_text("Success at a serious cost")
                expect(messages.get_by_role("button", name="Name the cost")).to_be_visible()
        finally:
            demo.send_signal(signal.SIGINT)
        assert demo.wait(20) == 0
        assert demo.stderr.read() == ""
    assert list(tmp_path.iterdir()) == []
