"""Headless Chromium and Firefox, and the page object through which tests drive the report."""

import os
import shutil
from contextlib import contextmanager
from urllib.parse import urlencode

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.support.select import Select

COLOURS = ["grey", "yellow", "green"]
DRIVER_EXECUTABLES = {"chromium": "chromedriver", "firefox": "geckodriver"}
CHROMIUM_OFFLINE_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
]
# geckodriver's own defaults disable updates and telemetry.
FIREFOX_OFFLINE_PREFERENCES = {
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
}
# Evaluated before the page's own script, with a local ISO date and time in place of %s.
FIXED_CLOCK_SCRIPT = """() => {
  globalThis.Date = class extends Date {
    constructor(...values) { super(...(values.length > 0 ? values : ["%s"])); }
  };
}"""
# Restricts a test to Chromium, if it needs emulation that Firefox's driver lacks or checks only Python code.
chromium_only = pytest.mark.parametrize("page", ["chromium"], indirect=True)


def start_browser(name="chromium"):
    """`name` is a key of DRIVER_EXECUTABLES. With explicit paths, Selenium downloads nothing."""
    driver_path = shutil.which(DRIVER_EXECUTABLES[name])
    if name == "firefox":
        options = webdriver.FirefoxOptions()
        options.binary_location = shutil.which("firefox-esr") or shutil.which("firefox")
        flags = ["--headless", "--width=1200", "--height=1400"]
        for preference, value in FIREFOX_OFFLINE_PREFERENCES.items():
            options.set_preference(preference, value)
        # After a download this panel would keep the keyboard focus, and the space key would press no button.
        options.set_preference("browser.download.alwaysOpenPanel", False)
        driver_class, service = webdriver.Firefox, webdriver.FirefoxService(driver_path)
    else:
        options = webdriver.ChromeOptions()
        options.binary_location = shutil.which("chromium")
        options.set_capability("goog:loggingPrefs", {"browser": "WARNING"})
        flags = ["--headless", "--disable-gpu", "--no-first-run", "--window-size=1200,1400"]
        flags += CHROMIUM_OFFLINE_FLAGS + ["--no-sandbox"] * (os.geteuid() == 0)
        driver_class, service = webdriver.Chrome, webdriver.ChromeService(driver_path)
    for flag in flags:
        options.add_argument(flag)
    options.enable_bidi = True
    options.timeouts = {"script": 100_000}  # a tour of every view, on a busy machine
    driver = driver_class(options, service)
    # Selenium polls for each BiDi response, by default every 0.1 s.
    driver.command_executor.client_config.websocket_interval = 0.005
    return driver


class Reader:
    def __init__(self, driver):
        self.driver, self.run = driver, driver.execute_script

    def open(self, report, **place):
        self.navigate(f"{report.as_uri()}#{urlencode(place)}")

    def navigate(self, url):
        """In Firefox, `driver.get` returns before a URL with a fragment has loaded."""
        self.driver.browsing_context.navigate(self.driver.current_window_handle, url, wait="complete")

    def all(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def one(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def texts(self, selector):
        texts = self.run(
            "return [...document.querySelectorAll(arguments[0])].map((e) => e.textContent)", selector
        )
        return [" ".join(text.split()) for text in texts]

    def text(self, selector="main"):
        return self.texts(selector)[0]

    def seen(self, selector):
        """Without what is folded away."""
        return self.run("return document.querySelector(arguments[0]).innerText", selector)

    def rows(self, table=0):
        script = """return [...[...document.querySelectorAll('tbody')].at(arguments[0]).rows]
            .map((row) => [...row.cells].map((cell) => cell.textContent.trim()))"""
        return self.run(script, table)

    def get_tile_patterns(self, selector):
        """The pattern of each row of tiles, such as 01200."""
        script = """return [...document.querySelectorAll(arguments[0])].map((row) =>
            [...row.children].map((tile) => arguments[1].indexOf(tile.classList[1])).join(''))"""
        return self.run(script, selector, COLOURS)

    def findings(self):
        return dict(zip(self.texts(".findings dt"), self.texts(".findings dd"), strict=True))

    def follow(self, text):
        self.driver.find_element(By.LINK_TEXT, text).click()

    def press(self, text):
        self.driver.find_element(By.XPATH, f"//button[normalize-space()='{text}']").click()

    def top(self, selector):
        return self.run("return document.querySelector(arguments[0]).getBoundingClientRect().top", selector)

    def menu(self, name):
        return Select(self.one(f"#{name}"))

    def focus(self):
        return self.run("return document.activeElement.id")

    def enter(self, guess, pattern):
        """Plays a guess, and presses its tiles until they have these colours."""
        self.one("#guess").send_keys(guess)
        for i, colour in enumerate(pattern):
            while COLOURS[int(colour)] not in self.one(f"#tile-{i}").get_attribute("class"):
                self.one(f"#tile-{i}").click()
        self.one("#enter").click()

    @contextmanager
    def window(self, width, height):
        context = self.driver.current_window_handle
        self.driver.browsing_context.set_viewport(context, {"width": width, "height": height})
        try:
            yield
        finally:
            self.driver.browsing_context.set_viewport(context, None)

    @contextmanager
    def fix_clock(self, local_time):
        """Pages opened within the block read `local_time`, such as 2025-01-01T23:59, as the current time."""
        script = self.driver.script.add_preload_script(FIXED_CLOCK_SCRIPT % local_time)
        self.navigate("about:blank")
        try:
            yield
        finally:
            self.driver.script.remove_preload_script(script["script"])
            self.navigate("about:blank")
