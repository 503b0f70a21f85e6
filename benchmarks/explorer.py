"""Time the explorer's sampler beside plain Python, both under Pyodide in Chromium.

    python benchmarks/explorer.py [--rounds N]

Each row is a whole call of `simulate`, in processor time. The best time of each side counts, and on
the games that both play, their answers must be the same. It needs Chromium and npm.
"""

import argparse
import shutil
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import sync_playwright

from drunkard_reports.explorer import runtime

GAMES, GAMES_IN_PYTHON, MAX_TRICKS = 20_000, 40, 10_000
RULES = {
    "war": "'war'",
    "war-home": "'war-home'",
    "drunkard-52": "'drunkard-52'",
    "52 cards, many loops": "deck=52, wrap=False",
    "52 cards, three players": "deck=52, face_down=3, pickup='random', players=3",
    "52 cards, mixed piles": "deck=52, winnings='mixed'",
}
START = """async () => {
    const { loadPyodide } = await import("./pyodide.js");
    const { default: createPyodideModule } = await import("./pyodide.asm.js");
    self.pyodide = await loadPyodide({ indexURL: location.href, createPyodideModule });
    pyodide.registerJsModule("drunkard_sampler", { ...await import("./sampler.js") });
    pyodide.unpackArchive(await (await fetch("drunkard.zip")).arrayBuffer(), "zip");
    pyodide.runPython("from drunkard import rules, simulate");
}"""


class QuietHost(SimpleHTTPRequestHandler):
    def log_message(self, *_: object) -> None:
        pass


@contextmanager
def python_in_chromium() -> Iterator[Callable[[str], float]]:
    """Gives a function that runs some Python, and returns the seconds that it took."""
    with tempfile.TemporaryDirectory() as site, sync_playwright() as driver:
        runtime.install(Path(site), Path(__file__).parents[1] / ".explorer_cache")
        with ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHost, directory=site)) as host:
            threading.Thread(target=host.serve_forever, daemon=True).start()
            page = driver.chromium.launch(executable_path=shutil.which("chromium")).new_page()
            page.goto(f"http://127.0.0.1:{host.server_port}/")
            page.evaluate(START)
            host.shutdown()
        tools = page.context.new_cdp_session(page)
        tools.send("Performance.enable")

        def clock() -> float:
            metrics = tools.send("Performance.getMetrics")["metrics"]
            return float(next(each["value"] for each in metrics if each["name"] == "ThreadTime"))

        def timed(code: str) -> float:
            started = clock()
            page.evaluate("code => void pyodide.runPython(code)", code)
            return clock() - started

        yield timed


def sample(rules: str, games: int, engine: str) -> str:
    return f"simulate(rules({rules}), games={games}, max_tricks={MAX_TRICKS}, engine='{engine}')"


def main() -> None:
    parser = argparse.ArgumentParser(description="Time the explorer's sampler beside Python.")
    parser.add_argument("--rounds", type=int, default=3)
    rounds = range(parser.parse_args().rounds)
    if not shutil.which("chromium"):
        sys.exit("chromium was not found")
    print(f"{'':26}{f'{GAMES:,} games':>14}{'games a second':>16}{'in Python':>11}{'times':>7}")
    with python_in_chromium() as timed:
        for name, rules in RULES.items():
            plain = f"plain = {sample(rules, GAMES_IN_PYTHON, 'python')}"
            slow = GAMES_IN_PYTHON / min(timed(plain) for _ in rounds)
            seconds = min(timed(sample(rules, GAMES, "auto")) for _ in rounds)
            timed(f"assert plain == {sample(rules, GAMES_IN_PYTHON, 'browser')}")
            fast = GAMES / seconds
            print(f"{name:26}{seconds:12.2f} s{fast:16,.0f}{slow:11.1f}{fast / slow:7,.0f}")


if __name__ == "__main__":
    main()
