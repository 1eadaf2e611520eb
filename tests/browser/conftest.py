"""A real Chromium, found on PATH. Selenium is told where both programs are, so it fetches none."""

import json
import os
import shutil

import pytest
from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.action_chains import ActionChains
from selenium.webdriver.common.by import By

from html_samples import eventually

_FLAGS = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync --disable-dev-shm-usage"
)


class Tab:
    def __init__(self, driver):
        self.driver = driver

    def open(self, address, ready):
        self.driver.get("about:blank")
        self.driver.get(address)
        self.find(ready)

    def resize(self, width, height=900):
        metrics = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def find(self, selector):
        return eventually(lambda: self.driver.find_elements(By.CSS_SELECTOR, selector))[0]

    def texts(self, selector):
        """Of the matching elements that can be seen."""
        return self.run(
            """return [...document.querySelectorAll(arguments[0])]
                .filter((element) => element.checkVisibility())
                .map((element) => element.innerText.trim())""",
            selector,
        )

    def press(self, *keys):
        ActionChains(self.driver).send_keys(*keys).perform()

    def point_at(self, selector):
        ActionChains(self.driver, duration=0).move_to_element(self.find(selector)).perform()

    def errors(self):
        """What the console has had since the last call."""
        return [entry["message"] for entry in self.driver.get_log("browser")]

    def requests(self):
        """The network addresses that were asked for since the last call."""
        events = [json.loads(e["message"])["message"] for e in self.driver.get_log("performance")]
        sent = [e["params"] for e in events if e["method"] == "Network.requestWillBeSent"]
        urls = {params["request"]["url"] for params in sent}
        return {url for url in urls if not url.startswith(("data:", "about:", "chrome"))}


@pytest.fixture(scope="session")
def chromium():
    names = ("chromium", "chromium-browser", "google-chrome")
    browser, driver = (
        next(filter(None, map(shutil.which, names)), None),
        shutil.which("chromedriver"),
    )
    if not (browser and driver):
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("these tests need chromium and chromedriver on PATH")
    options = webdriver.ChromeOptions()
    options.binary_location = browser
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    for flag in _FLAGS.split() + ["--no-sandbox"] * is_root:
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
    with webdriver.Chrome(options, Service(driver)) as session:
        yield session


@pytest.fixture
def tab(chromium):
    """Every test that uses it also shows that the console stayed empty."""
    tab = Tab(chromium)
    tab.resize(1300)
    tab.errors()
    tab.requests()
    yield tab
    errors = tab.errors()
    tab.run("try { localStorage.clear() } catch {}")
    chromium.get("about:blank")
    assert errors == []
