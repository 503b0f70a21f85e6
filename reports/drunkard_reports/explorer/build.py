"""The explorer as a folder of static files."""

import hashlib
import json
import shutil
import tempfile
from collections.abc import Iterable
from pathlib import Path

from markupsafe import Markup

from drunkard import InputError, Rules
from drunkard.base.version import VERSION
from drunkard.games.war.rules import PRESETS
from drunkard_proofs.lessons import TOPICS
from drunkard_reports.explorer import form, runtime
from drunkard_reports.explorer.graph_walk import CARD_COUNTS
from drunkard_reports.explorer.parts import PARTS
from drunkard_reports.explorer.prepared import first_answer, prepared_answers
from drunkard_reports.explorer.reply import asset, template
from drunkard_reports.formats import html

_DOWNLOADS = ("pyodide.asm.wasm", "python_stdlib.zip", "libraries.zip", "drunkard.zip")


def build(site: Path, cache: Path, prepared: Iterable[Rules] = PRESETS.values()) -> None:
    """The `prepared` rules are answered now, so that a visitor need not wait for them."""
    if site.exists() and not (site / "drunkard.zip").exists() and any(site.iterdir()):
        raise InputError(f"{site} holds something other than an explorer; choose another folder")
    with tempfile.TemporaryDirectory() as work:
        fresh = Path(work, "site")
        fresh.mkdir()
        runtime.install(fresh, cache)
        texts = {
            "explorer.css": html.asset("page.css") + asset("explorer.css"),
            "explorer.js": html.asset("replay.js") + asset("explorer.js"),
            "worker.js": asset("worker.js"),
            "prepared.json": json.dumps(list(prepared_answers(prepared))),
        }
        for name, text in texts.items():
            (fresh / name).write_text(text, encoding="utf-8")
        (fresh / "index.html").write_text(_page(fresh), encoding="utf-8")
        shutil.copytree(fresh, site, dirs_exist_ok=True)


def _page(site: Path) -> str:
    """With every part already answered for the default rules."""
    stamps = {
        path.name: hashlib.sha256(path.read_bytes()).hexdigest()[:10] for path in site.iterdir()
    }
    # A stamp keeps a browser from mixing the files of two builds.
    address = {name: f"{name}?{stamp}" for name, stamp in stamps.items()}
    own = {key: value for part in PARTS.values() for key, value in part.reads.items()}
    return template("index.html").render(
        address=address,
        answers={name: Markup(first_answer(name)) for name in PARTS},
        groups=form.groups(),
        presets=form.presets(),
        topics=TOPICS,
        card_counts=CARD_COUNTS,
        version=VERSION,
        settings={
            "defaults": form.DEFAULTS | own | {"view": "answers"},
            "parts": [[name, list(part.reads)] for name, part in PARTS.items()],
            "address": address,
            "oldestBrowsers": runtime.OLDEST_BROWSERS,
            "secondsToStart": runtime.SECONDS_TO_START,
            "downloads": {name: (site / name).stat().st_size for name in _DOWNLOADS},
        },
    )
