"""How kernels are kept on disk, and what they read off the reference game."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import drunkard
from drunkard.backends import rule_tables
from drunkard.backends.compiled.shared import cache, tables
from drunkard.backends.compiled.shared.jit import kernel
from drunkard.backends.registry import choose
from drunkard.games.war.pickup import PICKUPS, Layout, Pickup
from support import ROOT

IMPORT = "from drunkard.backends.compiled.shared.jit import inlined, kernel\n"
CALLER = "from ..shared import callee\n@kernel\ndef outer():\n    return callee.inner()\n"
CALLEE = "from drunkard.far import FAR\n@inlined\ndef inner():\n    return FAR + {}\n"
RUN = (
    "from drunkard.backends.compiled.general.caller import outer as f\n"
    "print(f(), len(f.stats.cache_hits))"
)


def test_the_cache_is_used_until_a_callee_or_a_constant_in_another_folder_changes(tmp_path):
    shutil.copytree(ROOT / "model" / "drunkard", tmp_path / "drunkard")
    folder = tmp_path / "drunkard" / "backends" / "compiled"
    (folder / "general" / "caller.py").write_text(IMPORT + CALLER)
    variables = os.environ | {"PYTHONPATH": str(tmp_path), "NUMBA_CACHE_DIR": str(tmp_path / "c")}

    def result_and_hits(constant, added):
        (tmp_path / "drunkard" / "far.py").write_text(f"FAR = {constant}\n")
        (folder / "shared" / "callee.py").write_text(IMPORT + CALLEE.format(added))
        return subprocess.check_output([sys.executable, "-B", "-c", RUN], env=variables).split()

    assert result_and_hits(10, 1) == [b"11", b"0"]
    assert result_and_hits(10, 1) == [b"11", b"1"]
    assert result_and_hits(10, 2) == [b"12", b"0"]
    assert result_and_hits(20, 2) == [b"22", b"0"]


def doubled(number):
    return 2 * number


def source_of_answer(number=21):
    """Where a kernel that is new to this process gets its code from."""
    compiled = kernel(doubled)
    assert compiled(number) == 2 * number
    return "disk" if compiled.stats.cache_hits else "compiler"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "_FOLDER", tmp_path / "cache")
    return tmp_path / "cache"


def with_one_bit_flipped(data):
    middle = len(data) // 2
    return data[:middle] + bytes([data[middle] ^ 1]) + data[middle + 1 :]


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[:10],
        lambda data: data[:-1],
        lambda data: bytes(len(data)),
        with_one_bit_flipped,
    ],
)
def test_a_damaged_file_is_compiled_again_and_healed(folder, damage):
    assert [source_of_answer(), source_of_answer()] == ["compiler", "disk"]
    (path,) = folder.iterdir()
    path.write_bytes(damage(path.read_bytes()))
    assert [source_of_answer(), source_of_answer()] == ["compiler", "disk"]


def test_code_for_other_arguments_is_never_run(folder):
    assert source_of_answer(np.int64(3)) == "compiler"
    (whole,) = folder.iterdir()
    assert source_of_answer(0.25) == "compiler"
    (fractional,) = set(folder.iterdir()) - {whole}
    shutil.copyfile(whole, fractional)
    assert [source_of_answer(0.25), source_of_answer(np.int64(3))] == ["compiler", "disk"]


def refuse(*_, **__):
    """Permissions would not stop a test that runs as root."""
    raise PermissionError


def test_an_unreadable_file_is_replaced_by_a_readable_one(folder, monkeypatch):
    source_of_answer()
    (path,) = folder.iterdir()
    path.chmod(0)
    with monkeypatch.context() as patch:
        patch.setattr(Path, "read_bytes", refuse)
        assert source_of_answer() == "compiler"
    assert path.stat().st_mode & 0o400
    assert source_of_answer() == "disk"


def test_a_folder_that_is_only_readable_serves_what_it_has(folder, monkeypatch):
    source_of_answer()
    monkeypatch.setattr(os, "access", lambda *_: False)
    assert [source_of_answer(0.5), source_of_answer(0.5)] == ["compiler", "compiler"]
    assert source_of_answer() == "disk"


def test_a_file_where_the_folder_should_be_costs_only_time(folder):
    folder.write_text("")
    assert [source_of_answer(), source_of_answer()] == ["compiler", "compiler"]


def test_a_command_answers_when_no_kernel_fits_on_the_disk(cli, tmp_path):
    resource = pytest.importorskip("resource")
    command = "census --rules beggar --deck=-:4,J:2 --engine compiled --json"
    roots = os.pathsep.join(str(ROOT / root) for root in ("model", "proofs", "reports"))
    answer = subprocess.run(
        [sys.executable, "-B", "-m", "drunkard_reports", *command.split()],
        env=os.environ | {"PYTHONPATH": roots, "NUMBA_CACHE_DIR": str(tmp_path)},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096)),
        capture_output=True,
    )
    assert (answer.returncode, answer.stderr) == (0, b"")
    assert json.loads(answer.stdout) == cli(command).json
    assert [path for path in tmp_path.rglob("*") if path.is_file()] == []


def test_a_layout_that_the_tables_cannot_express_goes_to_python(monkeypatch):
    class LastCardsFirst(Layout):
        def __call__(self, table, chance=None, /):
            stacks = tuple(stack[-1:] + stack[:-1] for stack in table.stacks)
            return super().__call__(table._replace(stacks=stacks))

    rules = {"pickup": "stacks-back:loser", "players": 7}
    assert choose(drunkard.rules(**rules), "rows").name == "general"
    monkeypatch.setitem(PICKUPS, rules["pickup"], Pickup(LastCardsFirst(False, False, "seat"), ""))
    for module in (tables, rule_tables):
        monkeypatch.setattr(module, "_pickups", module._pickups.__wrapped__)
    assert choose(drunkard.rules(**rules), "rows").name == "python"
