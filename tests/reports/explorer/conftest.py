"""One build of the explorer, on a host of its own, for all the tests that open it."""

import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

import drunkard
from drunkard_reports.explorer.build import build
from support import ROOT


class PlainHost(SimpleHTTPRequestHandler):
    """Knows only the oldest file types."""

    def guess_type(self, path):
        known = {"html": "text/html", "css": "text/css", "js": "text/javascript"}
        return known.get(path.rpartition(".")[2], "application/octet-stream")

    def log_message(self, *_):
        pass


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    if not shutil.which("npm"):
        pytest.skip("no npm")
    folder = tmp_path_factory.mktemp("host") / "some" / "path"
    build(folder, ROOT / ".explorer_cache", prepared=[drunkard.rules("school")])
    return folder


@pytest.fixture(scope="session")
def address(site):
    handler = partial(PlainHost, directory=site.parents[1])
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as host:
        threading.Thread(target=host.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{host.server_port}/some/path/"
        host.shutdown()


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    if not (chromium := shutil.which("chromium")):
        pytest.skip("no chromium")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium)
