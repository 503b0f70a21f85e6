"""Keeps compiled kernels on disk. It is only a help: whatever goes wrong, the kernel is compiled.

numba's own cache misses an edit in another file, and goes on running the old callee. It also
raises errors for files that it cannot read or write, and runs damaged machine code. Here each
compiled form of a kernel is one file, named for all that it depends on and led by a checksum.
"""

import hashlib
import pickle
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from inspect import ismodule
from pathlib import Path
from typing import Any

import numba
import numpy as np
from numba.core import caching, compiler, serialize
from numba.misc.appdirs import user_cache_dir

from drunkard.base.errors import InputError
from drunkard.base.files import write_whole


def _digest(data: bytes) -> bytes:
    return hashlib.sha256(data).digest()


_SOURCES = sorted(Path(__file__).parents[1].rglob("*.py"))
_FOLDER = Path(
    numba.config.CACHE_DIR or user_cache_dir("numba", appauthor=False),
    "drunkard-" + _digest(b"".join(map(Path.read_bytes, _SOURCES))).hex()[:20],
)
_CHECKSUM_SIZE = hashlib.sha256().digest_size


class KernelCache(caching.NullCache):  # type: ignore[misc]
    """numba asks it for a kernel before compiling one, and hands it what it has compiled."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function

    def load_overload(self, signature: Any, context: Any) -> Any:
        """The kernel for these types of arguments, or None to have it compiled and saved anew."""
        path = self._path(signature, context.codegen())
        try:
            stored = path.read_bytes()
        except OSError:
            return None
        checksum, code = stored[:_CHECKSUM_SIZE], stored[_CHECKSUM_SIZE:]
        if checksum != _checksum(path, code):
            return None
        return compiler.CompileResult._rebuild(context, *pickle.loads(code))

    def save_overload(self, signature: Any, compiled: Any) -> None:
        if compiled.library.has_dynamic_globals:  # it holds addresses of this process
            return
        path, code = self._path(signature, compiled.codegen), serialize.dumps(compiled._reduce())
        with suppress(OSError, InputError):
            _FOLDER.mkdir(parents=True, exist_ok=True)
            path.unlink(missing_ok=True)  # or its permissions would pass to the new file
            write_whole(path, _checksum(path, code) + code)

    def _path(self, signature: Any, codegen: Any) -> Path:
        function = self._function
        key = (
            (function.__module__, function.__qualname__, list(map(str, signature))),
            (sys.version, numba.__version__, np.__version__, codegen.magic_tuple()),
            list(_constants(function, set())),
        )
        return _FOLDER / f"{function.__name__}-{_digest(repr(key).encode()).hex()[:32]}.nbc"


def _checksum(path: Path, code: bytes) -> bytes:
    """It covers the name too, so that one kernel's file is never taken for another's."""
    return _digest(path.name.encode() + code)


def _constants(function: Any, seen: set[object]) -> Iterator[object]:
    """The global values that are compiled into a function and its callees.

    Some come from outside the kernels' sources, as the limit on cards does.
    """
    seen.add(function)
    names = function.__code__.co_names
    values = [function.__globals__.get(name) for name in names]
    values += [vars(module).get(name) for module in filter(ismodule, values) for name in names]
    for value in values:
        if isinstance(value, int | float | tuple | np.generic):
            yield value
        elif hasattr(value, "py_func") and value.py_func not in seen:
            yield from _constants(value.py_func, seen)
