"""Lists of whole numbers that need no allocation, and so cost a fraction of numba's own.

Each takes a slot in the `Game` until the trick is over. A trick that does anything else with a list
than is written here does not compile with these, and is then compiled with numba's lists.
"""

import operator
from collections.abc import Callable
from functools import wraps
from typing import Any, TypeAlias

from numba import types
from numba.core import cgutils, imputils, ir
from numba.extending import (
    intrinsic,
    lower_builtin,
    make_attribute_wrapper,
    models,
    overload,
    overload_method,
    register_model,
)

from drunkard.backends.compiled.shared.jit import Word, inlined, signed
from drunkard.backends.compiled.table.code import Code, call, expression
from drunkard.backends.compiled.table.methods import (
    INLINED,
    LIST_LENGTH,
    LISTS,
    game_of,
    require,
)

ShortList: TypeAlias = Any


class _IteratorType(types.SimpleIteratorType):  # type: ignore[misc]
    pass


class _ListType(types.SimpleIterableType):  # type: ignore[misc]
    mutable = True


_WHOLE = types.Integer | types.Boolean
_ITERATOR = _IteratorType("iter(list of whole numbers)", types.int64)
_LIST = _ListType("list of whole numbers", _ITERATOR)


def _register(kind: type, **members: Any) -> None:
    register_model(kind)(lambda manager, own: models.StructModel(manager, own, [*members.items()]))


# The list of the `Game` that is at this address, in this slot.
_register(_ListType, address=types.voidptr, slot=types.int64)
_register(_IteratorType, items=_LIST, place=types.EphemeralPointer(types.int64))
make_attribute_wrapper(_ListType, "address", "_address")
make_attribute_wrapper(_ListType, "slot", "_slot")


def _pack(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    address = builder.bitcast(values[0], cgutils.voidptr_t)
    return cgutils.make_anonymous_struct(builder, [address, values[1]])


_list_in: Any = intrinsic(lambda _, address, slot: (_LIST(address, types.int64), _pack))


def _begin(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    place = cgutils.alloca_once_value(builder, context.get_constant(types.int64, 0))
    return cgutils.make_anonymous_struct(builder, [values[0], place])


def _next(context: Any, builder: Any, signature: Any, values: Any, result: Any) -> None:
    def item_at(items: ShortList, place: Word) -> tuple[bool, Word]:
        return (True, items[place]) if place < len(items) else (False, 0)

    iterator = context.make_helper(builder, _ITERATOR, values[0])
    place, typed = builder.load(iterator.place), types.Tuple([types.boolean, types.int64])
    found = context.compile_internal(
        builder, item_at, typed(_LIST, types.int64), [iterator.items, place]
    )
    result.set_valid(builder.extract_value(found, 0))
    result.yield_(builder.extract_value(found, 1))
    builder.store(cgutils.increment_index(builder, place), iterator.place)


lower_builtin("getiter", _ListType)(_begin)
lower_builtin("iternext", _IteratorType)(imputils.iternext_impl(imputils.RefType.UNTRACKED)(_next))


def _stands_for(operation: object, second: Any = object) -> Callable[[Callable[..., Any]], None]:
    """Defines a function, an operator or a method for a short list and a second argument's type."""

    def define(function: Callable[..., Any]) -> None:
        @wraps(function)
        def choose(*given: Any) -> Any:
            fits = given[:1] == (_LIST,) and all(isinstance(kind, second) for kind in given[1:2])
            return function if fits else None

        if isinstance(operation, str):
            overload_method(_ListType, operation, strict=False, jit_options=INLINED)(choose)
        else:
            overload(operation, strict=False, jit_options=INLINED)(choose)

    return define


@inlined
def _new(address: Any) -> ShortList:
    game = game_of(address)
    slot = game.lists_used
    require(slot < LISTS)
    game.lists_used, game.list_lengths[slot] = slot + 1, 0
    return _list_in(address, slot)


def _whole(item: Word) -> Word:
    """It does not compile for a float, or for what may be None."""


@overload(_whole, strict=False, jit_options=INLINED)  # type: ignore[untyped-decorator]
def _whole_for(item: Any) -> Any:
    return (lambda item: signed(item)) if isinstance(item, _WHOLE) else None


@inlined
def _append(items: ShortList, item: Word) -> None:
    length = len(items)
    require(length < LIST_LENGTH)
    game_of(items._address).lists[items._slot, length] = _whole(item)
    game_of(items._address).list_lengths[items._slot] = length + 1


@inlined
def _place(items: ShortList, index: Word) -> Word:
    place = signed(index | 0) + (len(items) if index < 0 else 0)
    require((place >= 0) & (place < len(items)))
    return place


_stands_for(len)(lambda items: game_of(items._address).list_lengths[items._slot])
_stands_for(bool)(lambda items: len(items) > 0)
_stands_for(operator.not_)(lambda items: len(items) == 0)
_stands_for(operator.contains)(lambda items, item: items.count(item) > 0)
_stands_for("append")(lambda items, item: _append(items, item))
_stands_for("copy")(lambda items: items[:])


@_stands_for(operator.getitem, _WHOLE | types.Optional)
def _item(items: ShortList, index: Word) -> Word:
    return game_of(items._address).lists[items._slot, _place(items, index)]


@_stands_for(operator.setitem)
def _set_item(items: ShortList, index: Word, item: Word) -> None:
    game_of(items._address).lists[items._slot, _place(items, index)] = _whole(item)


@_stands_for(operator.getitem, types.SliceType)
def _slice(items: ShortList, part: slice) -> ShortList:
    new, (start, stop, step) = _new(items._address), part.indices(len(items))
    for place in range(start, stop, step):
        new.append(items[place])
    return new


@_stands_for(operator.mul, types.Integer)
def _repeated(items: ShortList, times: Word) -> ShortList:
    new = _new(items._address)
    for place in range(len(items) * min(times, LIST_LENGTH + 1)):
        new.append(items[place] if place < len(items) else new[-len(items)])
    return new


@_stands_for(operator.iadd)
def _extended(items: ShortList, more: Any) -> ShortList:
    for place in range(len(more)):
        items.append(more[place])
    return items


@_stands_for(operator.add, _ListType)
def _joined(items: ShortList, more: ShortList) -> ShortList:
    new = items[:]
    new += more
    return new


def _define_comparison(compare: Callable[[Word, Word], bool]) -> None:
    @_stands_for(compare, _ListType)
    def compared(items: ShortList, others: ShortList) -> bool:
        for place in range(min(len(items), len(others))):
            if items[place] != others[place]:
                return compare(items[place], others[place])
        return compare(len(items), len(others))


for _compare in (operator.eq, operator.ne, operator.lt, operator.le, operator.gt, operator.ge):
    _define_comparison(_compare)


@_stands_for("count")
def _count(items: ShortList, item: Word) -> Word:
    count = 0
    for place in range(len(items)):
        count += items[place] == item
    return count


@_stands_for("index")
def _index(items: ShortList, item: Word) -> Word:
    place = 0
    while items[place] != item:  # past the end, this gives up
        place += 1
    return place


@_stands_for("pop")
def _pop(items: ShortList, index: Word = -1) -> Word:
    item = items[index]
    for place in range(_place(items, index) + 1, len(items)):
        items[place - 1] = items[place]
    game_of(items._address).list_lengths[items._slot] -= 1
    return item


@_stands_for("remove")
def _remove(items: ShortList, item: Word) -> None:
    items.pop(items.index(item))


def use_short_lists(code: Code) -> None:
    """The code's first argument is the `Game`."""
    entry = code.blocks[min(code.blocks)]
    game = entry.scope.get(code.arg_names[0])
    for block in code.blocks.values():
        before, block.body = block.body, []
        for statement in before:
            if built := expression(statement, "build_list"):
                # Its items may be read from the very variable that it is assigned to.
                new = block.scope.redefine("$list", built.loc)
                block.body += call(block, _new, game, into=new)
                for item in built.items:
                    block.body += call(block, _append, new, item)
                statement = ir.Assign(new, statement.target, built.loc)
            block.body.append(statement)
