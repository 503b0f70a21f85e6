"""How kernels are kept on disk, and what they read off the reference game."""

import os
import shutil
import subprocess
import sys

import drunkard
from drunkard.backends.compiled.shared import tables
from drunkard.backends.registry import choose
from drunkard.games.war.pickup import PICKUPS, Layout, Pickup
from support import ROOT

IMPORT = "from drunkard.backends.compiled.shared.jit import inlined, kernel\n"
CALLER = "from ..shared.callee import inner\n@kernel\ndef outer():\n    return inner()\n"
RUN = (
    "from drunkard.backends.compiled.general.caller import outer as f\n"
    "print(f(), len(f.stats.cache_hits))"
)


def test_the_cache_is_used_until_a_callee_in_another_folder_changes(tmp_path):
    shutil.copytree(ROOT / "model" / "drunkard", tmp_path / "drunkard")
    folder = tmp_path / "drunkard" / "backends" / "compiled"
    (folder / "general" / "caller.py").write_text(IMPORT + CALLER)
    callee = folder / "shared" / "callee.py"
    variables = os.environ | {"PYTHONPATH": str(tmp_path), "NUMBA_CACHE_DIR": str(tmp_path / "c")}

    def result_and_hits(value):
        callee.write_text(f"{IMPORT}@inlined\ndef inner():\n    return {value}\n")
        return subprocess.check_output([sys.executable, "-B", "-c", RUN], env=variables).split()

    assert list(map(result_and_hits, [1, 1, 2])) == [[b"1", b"0"], [b"1", b"1"], [b"2", b"0"]]


def test_a_layout_that_the_tables_cannot_express_goes_to_python(monkeypatch):
    class LastCardsFirst(Layout):
        def __call__(self, table, chance=None, /):
            stacks = tuple(stack[-1:] + stack[:-1] for stack in table.stacks)
            return super().__call__(table._replace(stacks=stacks))

    rules = {"pickup": "stacks-back:loser", "players": 7}
    assert choose(drunkard.rules(**rules), "rows").name == "general"
    monkeypatch.setitem(PICKUPS, rules["pickup"], Pickup(LastCardsFirst(False, False, "seat"), ""))
    monkeypatch.setattr(tables, "_pickups", tables._pickups.__wrapped__)
    assert choose(drunkard.rules(**rules), "rows").name == "python"
