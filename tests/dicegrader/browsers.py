"""Headless Chromium and Firefox, and the little that the tests ask of a page."""

import os
import shutil

import pytest
from selenium import webdriver
from selenium.webdriver.common.action_chains import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import WebDriverWait

from tests.support import ROOT, unavailable

_CHROMIUM_FLAGS = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync"
)
WIDE, NARROW = (1280, 900), (360, 640)


def _found(*names):
    path = os.pathsep.join([os.environ["PATH"], str(ROOT / ".geckodriver" / "bin")])
    return next(filter(None, (shutil.which(name, path=path) for name in names)), None) or unavailable(
        f"{names[0]} is not on PATH"
    )


def start_browser(name, profile):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SE_OFFLINE", "true")
        if name == "firefox":
            options = webdriver.FirefoxOptions()
            options.binary_location, options.enable_bidi = _found("firefox-esr", "firefox"), True
            options.add_argument("-headless")
            # A process for each site, and spare ones, would double the time that it takes to start.
            options.set_preference("fission.autostart", False)
            options.set_preference("dom.ipc.processPrelaunch.enabled", False)
            return webdriver.Firefox(options, webdriver.FirefoxService(_found("geckodriver")))
        options = webdriver.ChromeOptions()
        options.binary_location, options.enable_bidi = _found("chromium", "chromium-browser"), True
        as_root = ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
        for flag in (*_CHROMIUM_FLAGS.split(), f"--user-data-dir={profile}", *as_root):
            options.add_argument(flag)
        return webdriver.Chrome(options, webdriver.ChromeService(_found("chromedriver")))


class Page:
    def __init__(self, browser):
        self.browser, self.errors = browser, []
        browser.script.add_javascript_error_handler(lambda error: self.errors.append(error.text))

    def resize(self, size):
        viewport = dict(zip(("width", "height"), size, strict=True))
        self.browser.browsing_context.set_viewport(context=self.browser.current_window_handle, viewport=viewport)

    def find(self, selector):
        return self.browser.find_element(By.CSS_SELECTOR, selector)

    def link(self, section, name):
        return self.find(section).find_element(By.LINK_TEXT, name)

    def texts(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map(node => node.textContent)"
        return self.browser.execute_script(script, selector)

    def box(self, selector):
        script = "return document.querySelector(arguments[0]).getBoundingClientRect().toJSON()"
        return {side: round(pixels, 1) for side, pixels in self.browser.execute_script(script, selector).items()}

    def press(self, *keys):
        ActionChains(self.browser).send_keys(*keys).perform()

    @property
    def focused(self):
        return self.browser.switch_to.active_element

    def rows(self):
        return self.texts("#class tbody tr:not([hidden]) a")

    def groups(self, section):
        count = len(self.texts(f"{section} > article"))
        return [self.texts(f"{section} > article:nth-of-type({place + 1}) a") for place in range(count)]

    def wait_for(self, condition):
        WebDriverWait(self.browser, 60, 0.02).until(lambda _: condition())

    def wait_for_student(self, name):
        self.wait_for(lambda: self.texts("dialog[open] #student-name") == [name] * bool(name))
        self.wait_for(lambda: ("student=" in self.browser.current_url.replace("sort=student", "")) == bool(name))
