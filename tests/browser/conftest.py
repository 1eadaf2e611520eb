"""Real browsers, found on PATH. Selenium is told where the programs are, so it fetches none."""

import json
import os
import re
import shutil

import pytest
from selenium import webdriver
from selenium.webdriver.common.action_chains import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.select import Select

from html_samples import eventually

_CHROMIUM_FLAGS = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync --disable-dev-shm-usage"
)
_SERVER_GONE = re.compile(r"http://127\.0\.0\.1:.* net::ERR_(CONNECTION|EMPTY|SOCKET)")


def _program(*names):
    if found := next(filter(None, map(shutil.which, names)), None):
        return found
    stop = pytest.fail if os.environ.get("CI") else pytest.skip
    return stop(f"these tests need {names[0]} on PATH")


class Tab:
    def __init__(self, driver):
        self.driver = driver

    def open(self, address, ready):
        self.driver.get("about:blank")
        self.driver.get(address)
        self.find(ready)

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def find(self, selector):
        return eventually(lambda: self.driver.find_elements(By.CSS_SELECTOR, selector))[0]

    def click(self, selector):
        element = self.find(selector)
        self.run("arguments[0].scrollIntoView({block: 'center'})", element)
        element.click()

    def choose(self, control, value):
        Select(self.find(f"#{control}")).select_by_value(value)

    def texts(self, selector):
        """Of the matching elements that can be seen. Firefox gives None while a page reloads."""
        script = """return {texts: [...document.querySelectorAll(arguments[0])]
            .filter((element) => element.checkVisibility())
            .map((element) => element.innerText.trim())}"""
        return eventually(lambda: self.run(script, selector))["texts"]

    def boxes(self, selector):
        return self.run(
            """return [...document.querySelectorAll(arguments[0])]
                .map((element) => element.getBoundingClientRect().toJSON())""",
            selector,
        )

    def shows(self, selector, expected):
        """Wait until `texts` gives that."""
        eventually(lambda: self.texts(selector) == expected, lambda: self.texts(selector))

    def press(self, *keys):
        ActionChains(self.driver).send_keys(*keys).perform()

    def point_at(self, selector):
        ActionChains(self.driver, duration=0).move_to_element(self.find(selector)).perform()

    def clipboard(self):
        self.run(
            "document.body.append(Object.assign(document.createElement('textarea'), {id: 't'}))"
        )
        self.run("document.getElementById('t').onkeydown = (event) => event.stopPropagation()")
        self.find("#t").send_keys(Keys.CONTROL, "v")
        return self.run("const t = document.getElementById('t'); t.remove(); return t.value")


class ChromiumTab(Tab):
    def __init__(self, dark):
        options = webdriver.ChromeOptions()
        options.binary_location = _program("chromium", "chromium-browser", "google-chrome")
        is_root = hasattr(os, "geteuid") and os.geteuid() == 0
        for flag in _CHROMIUM_FLAGS.split() + ["--no-sandbox"] * is_root:
            options.add_argument(flag)
        options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
        super().__init__(
            webdriver.Chrome(options, webdriver.ChromeService(_program("chromedriver")))
        )
        scheme = {"name": "prefers-color-scheme", "value": "dark" if dark else "light"}
        self.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": [scheme]})

    def resize(self, width, height=900):
        metrics = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)

    def errors(self):
        """What the console has had since the last call, but for a preview that has ended."""
        messages = [entry["message"] for entry in self.driver.get_log("browser")]
        return [message for message in messages if not _SERVER_GONE.match(message)]

    def requests(self):
        """The network addresses that were asked for since the last call."""
        events = [json.loads(e["message"])["message"] for e in self.driver.get_log("performance")]
        sent = [e["params"] for e in events if e["method"] == "Network.requestWillBeSent"]
        urls = {params["request"]["url"] for params in sent}
        return {url for url in urls if not url.startswith(("data:", "about:", "chrome"))}


class FirefoxTab(Tab):
    def __init__(self, dark):
        options = webdriver.FirefoxOptions()
        options.binary_location = _program("firefox", "firefox-esr")
        options.add_argument("-headless")
        options.enable_bidi = True
        options.set_preference("layout.css.prefers-color-scheme.content-override", int(not dark))
        super().__init__(
            webdriver.Firefox(options, webdriver.FirefoxService(_program("geckodriver")))
        )
        self._errors = []
        self.driver.script.add_javascript_error_handler(lambda error: self._errors.append(error))

    def resize(self, width, height=900):
        size = {"width": width, "height": height}
        context = self.driver.current_window_handle
        self.driver.browsing_context.set_viewport(context=context, viewport=size)

    def errors(self):
        errors, self._errors = self._errors, []
        return errors

    def requests(self):
        """Those of the page that is open."""
        entries = "performance.getEntries().filter((entry) => entry.initiatorType)"
        urls = self.run(f"return [location.href, ...{entries}.map((entry) => entry.name)]")
        return {url for url in urls if "://" in url}


@pytest.fixture(scope="session", params=[ChromiumTab, FirefoxTab], ids=["chromium", "firefox"])
def browser(request):
    return request.param


@pytest.fixture(scope="session")
def light_tab(browser):
    tab = browser(dark=False)
    with tab.driver:
        yield tab


@pytest.fixture
def dark_tab(browser):
    """On a system that prefers dark colours."""
    tab = browser(dark=True)
    with tab.driver:
        tab.resize(1300)
        yield tab


@pytest.fixture
def tab(light_tab):
    """Every test that uses it also shows that the console stayed empty."""
    light_tab.resize(1300)
    light_tab.errors()
    light_tab.requests()
    yield light_tab
    errors = light_tab.errors()
    light_tab.run("try { localStorage.clear(); sessionStorage.clear() } catch {}")
    light_tab.driver.get("about:blank")
    assert errors == []
