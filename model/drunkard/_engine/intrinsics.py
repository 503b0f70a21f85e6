"""Machine operations that numba has no word for."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from drunkard._engine.jit import Array, Word


_WORD = ir.IntType(64)


def _pointer(context: Any, builder: Any, kind: Any, array: Any, offset: Any, to: Any) -> Any:
    data = context.make_array(kind)(context, builder, array).data
    return builder.bitcast(builder.gep(data, [offset]), to.as_pointer())


def _load_word(_typing: Any, array: Any, offset: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(
            _pointer(context, builder, signature.args[0], *arguments[:2], _WORD), align=1
        )

    return types.int64(array, types.int64), emit


def _store_word(_typing: Any, array: Any, offset: Any, word: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        builder.store(
            arguments[2],
            _pointer(context, builder, signature.args[0], *arguments[:2], _WORD),
            align=1,
        )

    return types.void(array, types.int64, types.int64), emit


def _choose(_typing: Any, condition: Any, if_true: Any, if_false: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        chosen = builder.select(*arguments)
        chosen.set_metadata("unpredictable", builder.module.add_metadata([]))
        return chosen

    return types.int64(types.boolean, types.int64, types.int64), emit


def _keep_nonzero(_typing: Any, source: Any, start: Any, target: Any, to: Any) -> Any:
    byte, half, word = ir.IntType(8), ir.IntType(32), ir.IntType(64)
    words, halves = ir.VectorType(word, 4), ir.VectorType(half, 8)

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        source, target = (
            _pointer(context, builder, signature.args[at], *arguments[at : at + 2], words)
            for at in (0, 2)
        )
        group = builder.load(source, align=8)
        nonzero = builder.icmp_unsigned("!=", group, ir.Constant(words, None))
        pattern = builder.zext(builder.bitcast(nonzero, ir.IntType(4)), word)
        table = context.insert_unique_const(builder.module, "kept_halves", _kept_halves(halves))
        picks = builder.load(builder.gep(table, [word(0), pattern]), align=4)
        # LLVM turns these eight moves into one permutation where the processor has it.
        group, kept = builder.bitcast(group, halves), ir.Constant(halves, None)
        for lane in map(byte, range(8)):
            picked = builder.extract_element(group, builder.extract_element(picks, lane))
            kept = builder.insert_element(kept, picked, lane)
        builder.store(builder.bitcast(kept, words), target, align=8)
        return builder.ctpop(pattern)

    return types.int64(source, types.int64, target, types.int64), emit


def _kept_halves(halves: Any) -> Any:
    """For each pattern of four words to keep, the 32-bit halves that move to the front."""
    picks = [[half for half in range(8) if pattern >> half // 2 & 1] for pattern in range(16)]
    rows = [ir.Constant(halves, (row + [0] * 8)[:8]) for row in picks]
    return ir.Constant(ir.ArrayType(halves, 16), rows)


load_word: Callable[[Array, Word], Word] = intrinsic(_load_word)
"""The eight bytes from this element of the array on."""
store_word: Callable[[Array, Word, Word], None] = intrinsic(_store_word)
choose: Callable[[Word, Word, Word], Word] = intrinsic(_choose)
"""`if_true if condition else if_false`, with no branch for the processor to guess wrong."""
keep_nonzero: Callable[[Array, Word, Array, Word], Word] = intrinsic(_keep_nonzero)
"""Copy those of four words that are not 0, and count them. All four target places are written."""
