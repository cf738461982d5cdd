"""Headless Chromium with WebGL and WebGPU in software, and a local server for its pages."""

import os
import shutil
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import pytest
from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from support import unavailable

SWITCHES = [
    "--headless=new",
    "--enable-unsafe-webgpu",
    "--use-fake-device-for-media-stream",
    "--use-fake-ui-for-media-stream",
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    "--disable-dev-shm-usage",
    "--disable-background-networking",
    "--disable-component-update",
    "--no-proxy-server",
]

CALL = """
const [module, name, parameters, done] = arguments;
import(module)
  .then((exports) => exports[name](...parameters))
  .then((value) => done({ value }), (error) => done({ error: String(error) }));
"""


class Browser:
    """A page whose folder is the test's own, and holds a copy of `pages`."""

    def __init__(self, driver):
        self.driver = driver

    def call(self, module, name, *parameters):
        """The result of a function that an ES module exports. Large data should travel as files."""
        outcome = self.driver.execute_async_script(CALL, f"./{module}", name, parameters)
        assert "error" not in outcome, outcome["error"]
        return outcome.get("value")


class Files(SimpleHTTPRequestHandler):
    """Serves a folder, uncached, and stores what a page sends with PUT."""

    def do_PUT(self):
        Path(self.translate_path(self.path)).write_bytes(self.rfile.read(int(self.headers["Content-Length"])))
        self.send_response(204)
        self.end_headers()

    def end_headers(self):
        self.send_header("Cache-Control", "no-store")
        super().end_headers()

    def log_message(self, *_):
        """A page's failures reach the test as errors."""


@pytest.fixture(scope="session")
def chromium():
    binary, driver_binary = shutil.which("chromium"), shutil.which("chromedriver")
    if not binary or not driver_binary:
        unavailable("Chromium is missing; it is in the packages chromium and chromium-driver")
    options = webdriver.ChromeOptions()
    options.binary_location = binary
    # Chromium's sandbox refuses to start as root.
    for switch in SWITCHES + ["--no-sandbox"] * (os.geteuid() == 0):
        options.add_argument(switch)
    options.ignore_local_proxy_environment_variables()
    with webdriver.Chrome(service=Service(driver_binary), options=options) as driver:
        driver.set_script_timeout(600)
        yield driver


@pytest.fixture
def browser(chromium, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(Path(__file__).parent / "pages", tmp_path, dirs_exist_ok=True)
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Files, directory=tmp_path)) as server:
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        chromium.get(f"http://127.0.0.1:{server.server_port}/")
        yield Browser(chromium)
        server.shutdown()
