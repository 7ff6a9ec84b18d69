import re
import signal
import subprocess

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser import CHROMIUM, LAUNCH
from tests.wire.process import FATEBOT


@pytest.mark.skipif(not CHROMIUM, reason="needs chromium on PATH")
def test_roll_and_choose_a_cost_in_a_browser(tmp_path):
    with subprocess.Popen([FATEBOT, "demo"], stdout=subprocess.PIPE, text=True) as demo:
        try:
            address = re.search(r"http://\S+", demo.stdout.readline())[0]
            assert re.match(r"http://(127\.0\.0\.1|localhost):", address)
            with sync_playwright() as playwright:
                page = playwright.chromium.launch(**LAUNCH).new_page()
                page.goto(address)
                messages = page.locator("#channel-message-list")
                expect(messages).to_contain_text("Is the door locked?", timeout=20_000)
                page.locator("#channel-composer-input").click()
                page.keyboard.type("/roll4df")
                page.get_by_role("option", name=re.compile("roll4df")).click()
                page.keyboard.type("-9")
                page.get_by_role("button", name=re.compile(r"\d+ more")).click()
                page.get_by_role("option", name=re.compile("^diff")).click()
                page.keyboard.type("5")
                page.keyboard.press("Enter")
                expect(messages).to_contain_text("Skill: -9. Difficulty: Superb (+5).")
                messages.get_by_role("button", name="Succeed at a serious cost").last.click()
                expect(messages).to_contain_text("Chose: Succeed at a serious cost.")
                expect(messages.get_by_role("button", name="Name the cost")).to_be_visible()
        finally:
            demo.send_signal(signal.SIGINT)
        assert demo.wait(20) == 0
    assert list(tmp_path.iterdir()) == []
