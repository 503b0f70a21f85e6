"""How kernels are compiled.

numba's disk cache does not notice an edit in another file, so kernels that call each other, and
the constants that they read, stay together in one file. Kernels allocate nothing: their callers
hand them arrays, which lets numba leave out its reference counting.
"""

from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar, cast

import numba
import numpy as np

Array: TypeAlias = np.ndarray[Any, np.dtype[Any]]
Word: TypeAlias = Any
"""A machine integer inside a kernel. Its width and sign are inferred by numba."""

_Function = TypeVar("_Function", bound=Callable[..., Any])


def kernel(function: _Function) -> _Function:
    """Compile at first use, keep the code on disk, and let other threads run meanwhile."""
    return _compile(function)


def inlined(function: _Function) -> _Function:
    """A kernel that is compiled into each of its callers."""
    return _compile(function, forceinline=True)


def _compile(function: _Function, **options: bool) -> _Function:
    def with_cache(cache: bool) -> _Function:
        jit = numba.njit(nogil=True, cache=cache, error_model="numpy", _nrt=False, **options)
        return cast(_Function, jit(function))

    try:
        return with_cache(True)
    except RuntimeError:  # no folder that can be written
        return with_cache(False)
