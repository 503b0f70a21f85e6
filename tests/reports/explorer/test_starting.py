"""What a visitor must fetch, and what Chromium shows when the program cannot start."""

import pytest

from drunkard.games.war.rules import PRESETS
from drunkard_reports.explorer.runtime import OLDEST_BROWSERS

pytestmark = pytest.mark.xdist_group("explorer")

PATIENCE = 300_000  # milliseconds, for a busy machine
NO_MEMORY = """const instantiate = WebAssembly.instantiate;
WebAssembly.instantiate = (module, imports) => imports?.env?.memory || imports?.["GOT.mem"]
    ? Promise.reject(new RangeError("Out of memory")) : instantiate(module, imports);"""
NEVER_COMPILES = """WebAssembly.compile = () => new Promise(() => {});
addEventListener("message", ({ data }) => (data.settings.secondsToStart = 1));"""


def test_the_site_is_under_30_megabytes(site):
    sizes = {path.name: path.stat().st_size for path in site.iterdir()}
    # This build has the prepared answers of one preset, and a real one has those of all.
    sizes["prepared.json"] *= len(PRESETS)
    assert sum(sizes.values()) < 30 * 10**6


@pytest.mark.parametrize(
    ("name", "spoil", "cause"),
    [
        ("pyodide.asm.wasm", lambda program: program[:1000], "WebAssembly.compile"),
        ("worker.js", lambda script: b"delete self.WebAssembly;" + script, "switched off"),
        ("worker.js", lambda script: NO_MEMORY.encode() + script, "Out of memory"),
        ("worker.js", lambda script: NEVER_COMPILES.encode() + script, "had not started after"),
    ],
    ids=["does not compile", "no WebAssembly", "no memory", "deadline"],
)
def test_a_program_that_cannot_start_says_why(browser, site, address, name, spoil, cause):
    spoilt = spoil((site / name).read_bytes())
    with browser.new_context() as context:
        context.set_default_timeout(PATIENCE)
        context.route(
            f"{address}{name}*",
            lambda route: route.fulfill(body=spoilt, content_type="text/javascript"),
        )
        page = context.new_page()
        page.goto(f"{address}#players=3")
        page.locator("#resume").wait_for()
        told = page.locator("#doing").text_content()
        assert "could not start the program" in told
        assert OLDEST_BROWSERS in told
        assert cause in told
