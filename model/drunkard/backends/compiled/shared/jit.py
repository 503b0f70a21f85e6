"""How kernels are compiled.

Kernels allocate nothing: their callers hand them arrays, which lets numba leave out its reference
counting.
"""

from collections.abc import Callable
from functools import partial
from math import prod
from typing import Any, TypeAlias, TypeVar, cast

import numba
import numpy as np
from numba.core import codegen, compiler, event

from drunkard.backends.compiled.shared.cache import KernelCache
from drunkard.base.clock import CLOCK

Array: TypeAlias = np.ndarray[Any, np.dtype[Any]]
Word: TypeAlias = Any
"""A machine integer inside a kernel. Its width and sign are inferred by numba."""
signed: Callable[[Word], Word] = np.int64
"""Widens a field, or hides a constant for which numba would compile the callee once more."""

_Function = TypeVar("_Function", bound=Callable[..., Any])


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
_jit = partial(numba.njit, error_model="numpy", _nrt=False, no_cfunc_wrapper=True, no_rewrites=True)
_jit_routine = partial(_jit, no_cpython_wrapper=True, pipeline_class=_RoutineCompiler)


def kernel(function: _Function) -> _Function:
    """Compile at first use, keep the code on disk, and let other threads run meanwhile."""
    compiled = _jit(nogil=True)(function)
    compiled._cache = KernelCache(function)
    return cast(_Function, compiled)


def routine(function: _Function) -> _Function:
    """A part of a kernel. Python cannot call it, which saves compiling the glue."""
    return cast(_Function, _jit_routine()(function))


def compact(function: _Function) -> _Function:
    """A routine whose loops are too short to gain from being unrolled or vectorised."""
    # Left unsaid, `forceinline` is inherited from the first caller, and compiling takes far longer.
    compiled = _jit_routine(pipeline_class=_CompactCompiler, forceinline=False)(function)
    return cast(_Function, compiled)


def inlined(function: _Function) -> _Function:
    """A routine that is compiled into each of its callers."""
    return cast(_Function, _jit_routine(forceinline=True)(function))


def aligned(shape: tuple[int, ...], dtype: np.dtype[Any]) -> Array:
    """Zeros that begin at a cache line, so that no vector straddles two."""
    size = prod(shape) * dtype.itemsize
    space = np.zeros(size + 64, np.uint8)
    return space[-space.__array_interface__["data"][0] % 64 :][:size].view(dtype).reshape(shape)
