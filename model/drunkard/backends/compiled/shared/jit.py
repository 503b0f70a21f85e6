"""How kernels are compiled, and where the compiled code is kept.

Kernels allocate nothing: their callers hand them arrays, which lets numba leave out its reference
counting.
"""

import hashlib
from collections.abc import Callable
from functools import partial
from math import prod
from pathlib import Path
from typing import Any, TypeAlias, TypeVar, cast

import numba
import numpy as np
from numba.core import caching, codegen, compiler, event

from drunkard.base.clock import CLOCK

Array: TypeAlias = np.ndarray[Any, np.dtype[Any]]
Word: TypeAlias = Any
"""A machine integer inside a kernel. Its width and sign are inferred by numba."""
signed: Callable[[Word], Word] = np.int64
"""Widens a field, or hides a constant for which numba would compile the callee once more."""

_Function = TypeVar("_Function", bound=Callable[..., Any])
_FOLDER = Path(__file__).parents[1]
_SOURCES = hashlib.sha256(b"".join(map(Path.read_bytes, sorted(_FOLDER.rglob("*.py"))))).hexdigest()


class _KeyedOnAllSources(caching.UserWideCacheLocator):  # type: ignore[misc]
    """numba's own cache misses an edit in another file, and goes on running the old callee."""

    def get_cache_path(self) -> str:
        root = numba.config.CACHE_DIR or Path(super().get_cache_path()).parent
        return str(Path(root, f"drunkard-{_SOURCES[:20]}"))

    def get_source_stamp(self) -> str:
        return _SOURCES

    @classmethod
    def from_function(cls, function: object, file: str) -> object:
        ours = Path(file).is_relative_to(_FOLDER)
        return super().from_function(function, file) if ours else None


class _QuickCache(caching.FunctionCache):  # type: ignore[misc]
    """numba would first set up all that it needs to compile, which takes longer than loading."""

    def load_overload(self, signature: object, context: object) -> object:
        with self._guard_against_spurious_io_errors():
            return self._load_overload(signature, context)
        return None


class _OffTheClock(event.Listener):  # type: ignore[misc]
    """Compiling, or loading what was compiled, is not counted against a budget."""

    def on_start(self, _: object) -> None:
        CLOCK.pause()

    def on_end(self, _: object) -> None:
        CLOCK.resume()


class _OnlyForLinking(codegen.JITCodeLibrary):  # type: ignore[misc]
    """numba would optimise and assemble a routine by itself, and then again in each caller."""

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def _optimize_final_module(self) -> None:
        self._shared_module = self._final_module.clone()
        kinds = {self._shared_module: "linkonce_odr", self._final_module: "available_externally"}
        for module, linkage in kinds.items():
            for function in module.functions:
                if not function.is_declaration:
                    function.linkage = linkage


class _Compact(_OnlyForLinking):
    def add_ir_module(self, module: Any) -> None:
        for function in module.functions:
            if not function.is_declaration and "alwaysinline" not in function.attributes:
                function.attributes.add("optsize")
                function.attributes.add("noinline")
        super().add_ir_module(module)


class _RoutineCompiler(compiler.Compiler):  # type: ignore[misc]
    library = _OnlyForLinking

    def define_pipelines(self) -> Any:
        self.state.library = self.library(self.state.targetctx.codegen(), "routine")
        return super().define_pipelines()


class _CompactCompiler(_RoutineCompiler):
    library = _Compact


event.register("numba:compiler_lock", _OffTheClock())
caching.CacheImpl._locator_classes.insert(0, _KeyedOnAllSources)
_jit = partial(numba.njit, error_model="numpy", _nrt=False, no_cfunc_wrapper=True, no_rewrites=True)
_jit_routine = partial(_jit, no_cpython_wrapper=True, pipeline_class=_RoutineCompiler)


def kernel(function: _Function) -> _Function:
    """Compile at first use, keep the code on disk, and let other threads run meanwhile."""
    compiled = _jit(nogil=True)(function)
    if _KeyedOnAllSources.from_function(function, function.__code__.co_filename):  # it can write
        compiled._cache = _QuickCache(function)
    return cast(_Function, compiled)


def routine(function: _Function) -> _Function:
    """A part of a kernel. Python cannot call it, which saves compiling the glue."""
    return cast(_Function, _jit_routine()(function))


def compact(function: _Function) -> _Function:
    """A routine whose loops are too short to gain from being unrolled or vectorised."""
    return cast(_Function, _jit_routine(pipeline_class=_CompactCompiler)(function))


def inlined(function: _Function) -> _Function:
    """A routine that is compiled into each of its callers."""
    return cast(_Function, _jit_routine(forceinline=True)(function))


def aligned(shape: tuple[int, ...], dtype: np.dtype[Any]) -> Array:
    """Zeros that begin at a cache line, so that no vector straddles two."""
    size = prod(shape) * dtype.itemsize
    space = np.zeros(size + 64, np.uint8)
    return space[-space.__array_interface__["data"][0] % 64 :][:size].view(dtype).reshape(shape)
