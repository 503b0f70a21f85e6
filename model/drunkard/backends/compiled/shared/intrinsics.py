"""Machine operations that numba has no word for.

Each is written as a function that emits its code. Kernels call it without the first argument.
"""

from collections.abc import Callable
from functools import cache, wraps
from typing import Any, Concatenate, NamedTuple, ParamSpec, cast

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from drunkard.backends.compiled.shared.jit import Word

_BYTE, _WORD = ir.IntType(8), ir.IntType(64)
_SIXTEEN = ir.VectorType(_BYTE, 16)
_HALVES = ir.VectorType(ir.IntType(32), 8)

_Operands = ParamSpec("_Operands")


class _Array(NamedTuple):
    data: Any
    kind: Any


class _Code:
    """Writes LLVM instructions: `ir` has the plain ones, and the methods add those on vectors."""

    def __init__(self, context: Any, builder: Any) -> None:
        self.context, self.ir = context, builder

    def operand(self, kind: Any, value: Any) -> Any:
        if isinstance(kind, types.Array):
            return _Array(self.context.make_array(kind)(self.context, self.ir, value).data, kind)
        return cgutils.unpack_tuple(self.ir, value) if isinstance(kind, types.BaseTuple) else value

    def address(self, array: _Array, index: Any, of: Any) -> Any:
        return self.ir.bitcast(self.ir.gep(array.data, [index]), of.as_pointer())

    def load(self, array: _Array, index: Any, of: Any) -> Any:
        return self.ir.load(self.address(array, index, of), align=1)

    def store(self, array: _Array, index: Any, value: Any) -> None:
        self.ir.store(value, self.address(array, index, value.type), align=1)

    def cards(self, array: _Array, index: Any, count: int = 8) -> Any:
        """So many cards from this index on. A card is one byte or two."""
        return self.load(array, index, ir.VectorType(self._card(array), count))

    def eight(self, array: _Array, index: Any) -> Any:
        """Eight cards and eight zeros. The compiler would widen the lanes of a shorter vector."""
        cards = self.cards(array, index)
        return self.lanes(cards, cards.type(None), [*range(16)])

    def copies(self, array: _Array, card: Any, count: int = 8) -> Any:
        """A vector full of one value, in the type of the array's elements."""
        one = self.ir.trunc(card, self._card(array))
        vector = self.ir.insert_element(ir.VectorType(one.type, 8)(None), one, _WORD(0))
        return self.lanes(vector, vector, [0] * count)

    def _card(self, array: _Array) -> Any:
        return self.context.get_data_type(array.kind.dtype)

    def sixteens(self, row: _Array) -> list[Any]:
        """A record's array of bytes, in vectors of sixteen."""
        return [self.load(row, _WORD(at), _SIXTEEN) for at in range(0, row.kind.nitems, 16)]

    def call(self, name: str, result: Any, *values: Any) -> Any:
        kind = ir.FunctionType(result, [value.type for value in values])
        return self.ir.call(cgutils.get_or_insert_function(self.ir.module, kind, name), values)

    def bits(self, lanes: Any) -> Any:
        return self.ir.zext(self.ir.bitcast(lanes, ir.IntType(lanes.type.count)), _WORD)

    def lanes(self, low: Any, high: Any, lanes: list[int]) -> Any:
        """These lanes of two vectors that lie end to end."""
        return self.ir.shuffle_vector(low, high, ir.VectorType(ir.IntType(32), len(lanes))(lanes))

    def paired(self, first: Any, second: Any) -> Any:
        """The lanes of two vectors of eight, in turn."""
        return self.lanes(first, second, [lane // 2 + lane % 2 * 8 for lane in range(16)])

    def looked_up(self, picks: Callable[[int, int], list[int]], pairs: int, pattern: Any) -> Any:
        """`picks(pattern, pairs)`, from a table of them all."""
        rows = bytearray(lane for each in range(1 << pairs) for lane in picks(each, pairs))
        name, constant = f"{picks.__name__}_{pairs}", ir.ArrayType(_BYTE, len(rows))(rows)
        table = self.context.insert_unique_const(self.ir.module, name, constant)
        row = self.ir.bitcast(table, ir.VectorType(_BYTE, 2 * pairs).as_pointer())
        return self.ir.load(self.ir.gep(row, [pattern]), align=1)

    def has(self, feature: str) -> bool:
        _triple, _processor, features = self.context.codegen().magic_tuple()
        return f"+{feature}" in features.split(",")

    def permuted(self, vector: Any, picks: Any) -> Any:
        """The lanes of `vector` that `picks` names: one instruction, where the processor has it."""
        if self.has("avx2") and vector.type in (_SIXTEEN, _HALVES):
            name = "avx2.permd" if vector.type == _HALVES else "ssse3.pshuf.b.128"
            return self.call(f"llvm.x86.{name}", vector.type, vector, picks)
        result = ir.Constant(vector.type, None)
        for lane in map(_WORD, range(vector.type.count)):
            picked = self.ir.extract_element(vector, self.ir.extract_element(picks, lane))
            result = self.ir.insert_element(result, picked, lane)
        return result

    def picked(self, parts: list[Any], picks: Any) -> Any:
        """The bytes that `picks` names, out of several vectors of sixteen."""
        within = self.ir.and_(picks, _SIXTEEN([15] * 16)) if len(parts) > 1 else picks
        result = self.permuted(parts[0], within)
        for index, part in enumerate(parts[1:], 1):
            beyond = self.ir.icmp_signed(">=", picks, _SIXTEEN([16 * index] * 16))
            result = self.ir.select(beyond, self.permuted(part, within), result)
        return result


def _widened(kind: Any) -> Any:
    if isinstance(kind, types.BaseTuple):
        return types.UniTuple(types.int64, len(kind))
    return kind if isinstance(kind, types.Array) else types.int64


def _instruction(
    result: Any = types.int64,
) -> Callable[[Callable[Concatenate[_Code, _Operands], Any]], Callable[_Operands, Any]]:
    """Every operand is an array, a word, or a tuple of words."""

    def define(write: Callable[..., Any]) -> Callable[..., Any]:
        def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            code = _Code(context, builder)
            return write(code, *map(code.operand, signature.args, values))

        typed = wraps(write)(lambda _, *kinds: (result(*map(_widened, kinds)), emit))
        return cast(Callable[..., Any], intrinsic(typed))

    return define


@cache
def _fronts(pattern: int, pairs: int) -> list[int]:
    """The lanes, with those pairs in front whose bit the pattern has."""
    return sorted(range(2 * pairs), key=lambda lane: not ((pattern >> (lane // 2)) & 1))


def _swaps(pattern: int, pairs: int) -> list[int]:
    """The lanes, with those pairs turned round whose bit the pattern has."""
    return [lane ^ ((pattern >> (lane // 2)) & 1) for lane in range(2 * pairs)]


def _one_swap(pattern: int, pairs: int) -> list[int]:
    """The lanes, with the two exchanged that the pattern names, by four bits for each."""
    one, other = divmod(pattern, 16)
    return [{one: other, other: one}.get(lane, lane) for lane in range(2 * pairs)]


@_instruction()
def load_word(code: _Code, array: Any, index: Word) -> Word:
    """The eight bytes from this element of the array on."""
    return code.load(array, index, _WORD)


@_instruction(types.void)
def store_word(code: _Code, array: Any, index: Word, word: Word) -> None:
    code.store(array, index, word)


@_instruction(types.void)
def store_as_sixteen(code: _Code, array: Any, index: Word, word: Word) -> None:
    """Store the word and eight zero bytes. A load must wait for a store that is narrower."""
    code.store(array, index, code.ir.insert_element(ir.VectorType(_WORD, 2)(None), word, _WORD(0)))


@_instruction(types.void)
def prefetch(code: _Code, array: Any, index: Word) -> None:
    """Start to bring this element into the cache, and do not wait for it."""
    flags = map(ir.IntType(32), (0, 3, 1))  # to be read, kept near, data
    code.call("llvm.prefetch.p0", ir.VoidType(), code.address(array, index, _BYTE), *flags)


@_instruction()
def choose(code: _Code, condition: Word, if_true: Word, if_false: Word) -> Word:
    """`if_true if condition else if_false`, with no branch for the processor to guess wrong."""
    chosen = code.ir.select(cgutils.as_bool_bit(code.ir, condition), if_true, if_false)
    chosen.set_metadata("unpredictable", code.ir.module.add_metadata([]))
    return chosen


@_instruction()
def shift_down(code: _Code, word: Word, bits: Word) -> Word:
    """A right shift that brings in zeros. Vector units have it, and lack the signed one."""
    return code.ir.lshr(word, bits)


@_instruction()
def count_ones(code: _Code, word: Word) -> Word:
    return code.ir.ctpop(word)


@_instruction()
def lowest_bit(code: _Code, word: Word) -> Word:
    """The place of the lowest bit that is set. There must be one."""
    return code.ir.cttz(word, cgutils.true_bit)


@_instruction()
def highest_bit(code: _Code, word: Word) -> Word:
    return code.ir.sub(_WORD(63), code.ir.ctlz(word, cgutils.true_bit))


@_instruction()
def nth_one(code: _Code, word: Word, index: Word) -> Word:
    """The word with only one of its bits left set: the one that has `index` set bits below it."""
    if code.has("bmi2"):
        return code.call("llvm.x86.bmi.pdep.64", _WORD, code.ir.shl(_WORD(1), index), word)
    kept = cgutils.alloca_once_value(code.ir, word)
    with cgutils.for_range(code.ir, index):
        rest = code.ir.load(kept)
        code.ir.store(code.ir.and_(rest, code.ir.sub(rest, _WORD(1))), kept)
    rest = code.ir.load(kept)
    return code.ir.and_(rest, code.ir.neg(rest))


@_instruction()
def keep_nonzero(code: _Code, source: Any, start: Word, target: Any, to: Word) -> Word:
    """Copy those of four words that are not 0, and count them. All four places are written."""
    group = code.cards(source, start, 4)
    pattern = code.bits(code.ir.icmp_unsigned("!=", group, group.type(None)))
    picks = code.ir.zext(code.looked_up(_fronts, 4, pattern), _HALVES)
    code.store(target, to, code.permuted(code.ir.bitcast(group, _HALVES), picks))
    return code.ir.ctpop(pattern)


@_instruction(types.void)
def rearrange(code: _Code, row: Any, order: Any) -> None:
    """`row[:] = row[order]`, for fields of records that have a multiple of 16 bytes."""
    cards = code.sixteens(row)
    for part, picks in enumerate(code.sixteens(order)):
        code.store(row, _WORD(16 * part), code.picked(cards, picks))


@_instruction()
def pick_word(code: _Code, row: Any, places: Word) -> Word:
    """Those eight bytes of such a row whose places are the bytes of a word."""
    two_words = ir.VectorType(_WORD, 2)
    picks = code.ir.insert_element(two_words(None), places, _WORD(0))
    picked = code.picked(code.sixteens(row), code.ir.bitcast(picks, _SIXTEEN))
    return code.ir.extract_element(code.ir.bitcast(picked, two_words), _WORD(0))


@_instruction(types.void)
def copy_eight(code: _Code, source: Any, start: Word, target: Any, to: Word) -> None:
    code.store(target, to, code.cards(source, start))


@_instruction(types.void)
def fill_eight(code: _Code, cards: Any, to: Word, card: Word) -> None:
    code.store(cards, to, code.copies(cards, card))


@_instruction(types.void)
def merge_eights(code: _Code, cards: Any, first: Word, second: Word, to: Word, order: Any) -> None:
    """Store the eight cards at each of two places, in an order that is a row of sixteen bytes."""
    both = code.lanes(code.cards(cards, first), code.cards(cards, second), [*range(16)])
    code.store(cards, to, code.permuted(both, code.load(order, _WORD(0), _SIXTEEN)))


@_instruction(types.void)
def shuffle_sixteen(
    code: _Code, cards: Any, start: Word, count: Word, luck: Any, at: Word, bits: Word
) -> None:
    """Shuffle up to sixteen cards as `SeededChance` does, with its draws of so many bits.

    They stay in a register, since in memory each swap would wait for the one before.
    """
    held = cgutils.alloca_once_value(code.ir, code.cards(cards, start, 16))
    with cgutils.for_range(code.ir, count, start=_WORD(1)) as loop:
        last = loop.index
        drawn = code.load(luck, code.ir.add(at, code.ir.sub(last, _WORD(1))), _WORD)
        other = code.ir.lshr(code.ir.mul(drawn, code.ir.add(last, _WORD(1))), bits)
        swap = code.looked_up(_one_swap, 8, code.ir.add(code.ir.shl(last, _WORD(4)), other))
        code.ir.store(code.permuted(code.ir.load(held), swap), held)
    code.store(cards, start, code.ir.load(held))


@_instruction(types.UniTuple(types.int64, 2))
def compare_eight(code: _Code, cards: Any, first: Word, second: Word) -> Any:
    """Compare the eight cards at two places: a bit for each tie, and where the second is higher.

    The bits above those eight mean nothing.
    """
    both = code.eight(cards, first), code.eight(cards, second)
    bits = [code.bits(code.ir.icmp_unsigned(relation, *both)) for relation in ("==", "<")]
    return cgutils.pack_array(code.ir, bits)


@_instruction()
def pair_bits(code: _Code, cards: Any, first: Word, second: Word, low: Word, high: Word) -> Word:
    """A bit for each of those eight battles that is between this lower and this higher rank."""
    both = code.eight(cards, first), code.eight(cards, second)
    rising = code.ir.icmp_unsigned("<", *both)
    lower, higher = code.ir.select(rising, *both), code.ir.select(rising, *reversed(both))
    is_low = code.ir.icmp_unsigned("==", lower, code.copies(cards, low, 16))
    is_high = code.ir.icmp_unsigned("==", higher, code.copies(cards, high, 16))
    return code.bits(code.ir.and_(is_low, is_high))


@_instruction()
def below_bits(code: _Code, words: Any, start: Word, bound: Word) -> Word:
    """A bit for each of the eight words at this place that is below the bound."""
    return code.bits(code.ir.icmp_signed("<", code.cards(words, start), code.copies(words, bound)))


@_instruction(types.void)
def share_out(code: _Code, cards: Any, first: Word, second: Word, one: Any, other: Any) -> None:
    """Pair the eight cards at two places, and store two shares of the pairs, sixteen places each.

    A share is its place, a bit for each pair in it, and a bit for each pair that is turned round.
    """
    pairs = code.paired(code.cards(cards, first), code.cards(cards, second))
    for to, taken, swapped in (one, other):
        pot = code.permuted(pairs, code.looked_up(_swaps, 8, swapped))
        code.store(cards, to, code.permuted(pot, code.looked_up(_fronts, 8, taken)))
