"""Firefox and WebKitGTK, through WebDriver. Playwright drives only its own builds of them."""

import os
import shutil
import subprocess
from contextlib import contextmanager

import pytest
from selenium import webdriver
from site_support import hosting

# With the proxy below, these keep Firefox off the network.
FIREFOX_PREFERENCES = {
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "dom.push.connection.enabled": False,
    "media.gmp-manager.updateEnabled": False,
}


def program(name, package):
    return shutil.which(name) or pytest.fail(f"`{name}` was not found: install {package}")


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "Debian's firefox-esr")
    options.add_argument("-headless")
    driver = program("geckodriver", "conda-forge's geckodriver")
    with hosting() as nowhere:  # As a proxy, it refuses every request.
        preferences = FIREFOX_PREFERENCES | {"network.proxy.type": 1}
        for scheme in "http", "ssl":
            preferences[f"network.proxy.{scheme}"] = "127.0.0.1"
            preferences[f"network.proxy.{scheme}_port"] = nowhere.server_port
        options.preferences.update(preferences)
        with webdriver.Firefox(options, webdriver.FirefoxService(driver)) as browser:
            yield browser


@contextmanager
def virtual_screen():
    command = [program("Xvfb", "Debian's xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


@contextmanager
def webkit():
    driver = program("WebKitWebDriver", "Debian's webkit2gtk-driver")
    with virtual_screen() as display:  # WebKitGTK cannot run without a screen.
        environment = os.environ | {"DISPLAY": display, "GDK_BACKEND": "x11"}
        service = webdriver.WebKitGTKService(driver, env=environment)
        with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as browser:
            yield browser


@pytest.fixture(params=[firefox, webkit], ids=["firefox", "webkit"])
def browser(request):
    with request.param() as browser:
        browser.set_window_size(1280, 900)
        browser.set_script_timeout(240)
        yield browser
