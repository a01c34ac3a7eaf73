"""Fixtures for the tests that need more than Python and Chromium. `.ci/extended` runs them."""

import shutil
import subprocess
from pathlib import Path

import pytest
from selenium import webdriver

from tests.extended.hosts import file_host
from tests.extended.visitor import Visitor
from tests.servers import CLADEWALK


@pytest.fixture(scope="session")
def site_files(tmp_path_factory):
    """A host's folder, with the static site in biology/trees."""
    folder = tmp_path_factory.mktemp("host")
    subprocess.run([CLADEWALK, "site", folder / "biology/trees"], check=True)
    return folder


@pytest.fixture
def host(site_files):
    with file_host(site_files) as host:
        yield host


@pytest.fixture
def site(host):
    return f"{host.url}/biology/trees/"


def _firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr") or shutil.which("firefox")
    options.add_argument("--headless")
    return webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver")))


def _webkit():
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    return webdriver.WebKitGTK(options, webdriver.WebKitGTKService(shutil.which("WebKitWebDriver")))


@pytest.fixture(scope="session", params=[_firefox, _webkit], ids=["firefox", "webkit"])
def visitor(request):
    """The test runs in Firefox, and in WebKit, which is Safari's engine."""
    with request.param() as driver:
        driver.set_window_size(1366, 900)
        driver.set_page_load_timeout(60)
        yield Visitor(driver)
