"""From a user's function to a compiled trick."""

import re
from collections.abc import Callable
from functools import partial
from inspect import getclosurevars
from typing import Any

import numba
from numba.core import compiler, compiler_machinery, errors, ir_utils, typed_passes, untyped_passes

from drunkard.backends.compiled.table import guards
from drunkard.backends.compiled.table.games import CompiledTrick
from drunkard.backends.compiled.table.inlining import flatten
from drunkard.backends.compiled.table.methods import GAME_TYPE, Game, outcome, table_maker
from drunkard.backends.compiled.table.short_lists import use_short_lists

_LONGEST_REASON = 160
_PREAMBLES = ("Failed in ", "- Resolution failure")


def _compiler_pass(name: str, work: Callable[[Any], None]) -> Any:
    def run_pass(self: object, state: Any) -> bool:
        work(state)
        return True

    members = {"_name": name, "run_pass": run_pass, "__init__": lambda self: None}
    kind = type(name, (compiler_machinery.FunctionPass,), members)
    return compiler_machinery.register_pass(mutates_CFG=True, analysis_only=False)(kind)


def _prepare(state: Any) -> None:
    code = state.func_ir
    table_of = getclosurevars(state.func_id.func).nonlocals["table_of"]
    flatten(code)
    guards.freeze_constants(code, (table_of, outcome))
    guards.guard_arithmetic(code)
    guards.guard_loops(code)
    code.blocks = ir_utils.rename_labels(ir_utils.simplify_CFG(code.blocks))
    code._definitions = ir_utils.build_definitions(code.blocks)


def _use_short_lists(state: Any) -> None:
    use_short_lists(state.func_ir)
    state.func_ir._definitions = ir_utils.build_definitions(state.func_ir.blocks)


_PREPARE = _compiler_pass("drunkard_prepare", _prepare)
_SHORT_LISTS = _compiler_pass("drunkard_short_lists", _use_short_lists)
_CHECK_TYPES = _compiler_pass("drunkard_check_types", guards.refuse_unlike_types)


class _Compiler(compiler.CompilerBase):  # type: ignore[misc]
    def define_pipelines(self) -> Any:
        passes = compiler.DefaultPassBuilder.define_nopython_pipeline(self.state)
        passes.add_pass_after(_PREPARE, untyped_passes.IRProcessing)
        passes.add_pass_after(_CHECK_TYPES, typed_passes.NopythonTypeInference)
        passes.finalize()
        return [passes]


class _CompilerWithShortLists(_Compiler):
    def define_pipelines(self) -> Any:
        [passes] = super().define_pipelines()
        passes.add_pass_after(_SHORT_LISTS, _PREPARE)
        passes.finalize()
        return [passes]


def compile_trick(trick: Callable[[Any], object], players: int) -> CompiledTrick:
    """It raises whatever numba raises, which can be any exception."""
    table_of = table_maker(players)

    def one_trick(game: Game) -> Any:
        table, game.lists_used = table_of(game), 0
        trick(table)
        return outcome(table)

    options = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, "forceinline": True}
    jit = partial(numba.njit, (GAME_TYPE,), boundscheck=True, **options)
    try:
        return jit(pipeline_class=_CompilerWithShortLists)(one_trick)
    except errors.TypingError:
        return jit(pipeline_class=_Compiler)(one_trick)


def reason_in_a_line(error: Exception) -> str:
    text = re.sub(r"\x1b\[[\d;]*m", "", str(error))  # numba colours its messages
    lines = [line.strip() for line in text.splitlines() if not line.startswith(_PREAMBLES)]
    first, second, *_ = [*filter(None, lines), type(error).__name__, ""]
    reason = f"{first} {second.lstrip('> ')}" if first.endswith(":") else first
    place = error.loc if isinstance(error, errors.NumbaError) else None  # type: ignore[attr-defined]
    is_users = place and not place.filename.startswith(__file__.removesuffix("compiling.py"))
    return reason[:_LONGEST_REASON] + (f" (line {place.line})" if place and is_users else "")
