"""Keeps compiled code from differing in silence from Python.

What may differ is refused before compiling, or gets a test that gives the game up.
"""

import dis
import math
import operator
from collections.abc import Callable
from inspect import iscode, ismodule
from typing import Any

import numpy as np
from numba import types
from numba.core import analysis, ir, ir_utils
from numba.core.typeconv import Conversion
from numba.extending import overload

from drunkard.backends.compiled.shared.jit import inlined
from drunkard.backends.compiled.table.code import (
    CONSTANTS,
    Code,
    Node,
    add_block,
    call,
    closures,
    constant,
    definition,
    expression,
    new_variable,
    put_first,
    refusal,
    statements,
    variables_read,
)
from drunkard.backends.compiled.table.methods import GiveUpError, require

MOST_ROUNDS = 1_000_000
"""Of all the loops in one trick."""
_EXACT = 2**53  # whole numbers below this fit a float, and sums of two fit a word

_SAME_WHEN_COMPILED = (
    *(abs, bool, divmod, enumerate, float, int, len, max, min, range, set, slice, zip),
    *(math.ceil, math.floor, math.gcd),
    *(np.arange, np.array, np.empty, np.full, np.ones, np.zeros, np.bool_, np.float64, np.int64),
    *(np.argmax, np.argmin, np.max, np.min, np.rint, np.sum),
)
_HIDDEN_EFFECTS = {
    "PUSH_EXC_INFO": "it has a `try` or a `with`",
    "STORE_GLOBAL": "it changes a global variable",
    "DELETE_FAST": "it deletes a variable",
    "SET_ADD": "it has a set comprehension, for which `set(... for ...)` would do",
    "UNPACK_EX": "it assigns to a name with a `*`",
}


def refuse_hidden_effects(function: Any, called: Node) -> None:
    for instruction in dis.get_instructions(function):
        if reason := _HIDDEN_EFFECTS.get(instruction.opname):
            raise refusal(reason, called)
        is_enclosed = instruction.argval in function.__code__.co_freevars
        if instruction.opname == "STORE_DEREF" and is_enclosed:
            raise refusal("it changes a `nonlocal` variable", called)


def guard_variables(code: Code) -> None:
    """numba reads 0 from a variable that has not been set, where Python fails."""
    for block in code.blocks.values():
        if isinstance(block.terminator, ir.Raise):  # Python will word the message
            block.body = _giving_up(block)
    entry = code.blocks[min(code.blocks)]
    is_set = {name: new_variable(entry) for name in sorted(maybe_read_before_set(code))}
    read_later = closures(code)
    for block in code.blocks.values():
        unguarded, block.body = block.body, []
        for statement in unguarded:
            for variable in variables_read(statement):
                if variable.name in is_set and statement not in read_later:
                    block.body += call(block, require, is_set[variable.name])
            block.body.append(statement)
            if isinstance(statement, ir.Assign) and statement.target.name in is_set:
                block.body.append(_assignment(is_set[statement.target.name], True))
    put_first(code, [_assignment(flag, False) for flag in is_set.values()])


def maybe_read_before_set(code: Code) -> set[str]:
    reads, writes = analysis.compute_use_defs(code.blocks)
    needed, grown = {label: set(names) for label, names in reads.items()}, True
    while grown:
        grown = False
        for label, block in reversed(code.blocks.items()):
            for target in block.terminator.get_targets():
                more = needed[target] - writes[label] - needed[label]
                needed[label] |= more
                grown |= bool(more)
    return needed[min(code.blocks)]


def _giving_up(block: Node) -> list[Node]:
    return [ir.StaticRaise(GiveUpError, None, block.loc)]


def _assignment(variable: Node, value: object) -> Node:
    return ir.Assign(ir.Const(value, variable.loc), variable, variable.loc)


def guard_loops(code: Code) -> None:
    """Compiled code hears no Ctrl-C, so a trick that goes on and on is left to Python."""
    entry = code.blocks[min(code.blocks)]
    rounds_left, one = new_variable(entry), new_variable(entry)
    put_first(code, [_assignment(rounds_left, MOST_ROUNDS), _assignment(one, 1)])
    order = {label: place for place, label in enumerate(ir_utils.find_topo_order(code.blocks))}
    for label, place in order.items():
        block = code.blocks[label]
        if any(order[target] <= place for target in block.terminator.get_targets()):
            fewer = ir.Expr.binop(operator.sub, rounds_left, one, block.loc)
            go_on, give_up = add_block(code, block.body[-1:]), add_block(code, _giving_up(block))
            block.body[-1:] = [
                ir.Assign(fewer, rounds_left, block.loc),
                ir.Branch(rounds_left, go_on, give_up, block.loc),
            ]


def _guard_of(fits: Callable[[Any, Any], Any]) -> Callable[[Any, Any], None]:
    """A compiled test of two numbers, which lets operands of any other type pass."""
    compiled = inlined(fits)

    def guard(left: Any, right: Any) -> None: ...

    def for_types(left: Any, right: Any) -> Any:
        kinds = [getattr(kind, "type", kind) for kind in (left, right)]  # an Optional has one
        if all(isinstance(kind, types.Number | types.Boolean) for kind in kinds):
            return lambda left, right: require(compiled(left, right))
        return lambda left, right: None

    overload(guard, strict=False, jit_options={"forceinline": True})(for_types)
    return guard


_GUARDS = {
    operator.add: _guard_of(lambda left, right: abs(left + right) < _EXACT),
    operator.sub: _guard_of(lambda left, right: abs(left - right) < _EXACT),
    operator.mul: _guard_of(lambda left, right: abs(1.0 * left * right) < _EXACT),
    operator.pow: _guard_of(lambda base, power: power >= 0 and abs(1.0 * base) ** power < _EXACT),
    operator.lshift: _guard_of(lambda left, bits: bits >= 0 and abs(left * 2.0**bits) < _EXACT),
    operator.rshift: _guard_of(lambda left, bits: 0 <= bits < 64),
}


def guard_arithmetic(code: Code) -> None:
    """Python's integers never overflow."""
    for block in code.blocks.values():
        unguarded, block.body = block.body, []
        for statement in unguarded:
            if done := expression(statement, "binop", "inplace_binop"):
                guard = _GUARDS.get(done.fn if done.op == "binop" else done.immutable_fn)
                block.body += call(block, guard, done.lhs, done.rhs) if guard else []
            block.body.append(statement)


def freeze_constants(code: Code, ours: tuple[object, ...]) -> None:
    """Lists become tuples, so that a trick which changes one does not compile."""
    for statement in statements(code):
        if (test := expression(statement, "binop")) and _compares_frozen(code, test):
            raise refusal("it compares with a constant list or set", statement)
    for statement in statements(code):
        if isinstance(statement, ir.Assign) and isinstance(statement.value, CONSTANTS):
            value, loc = statement.value.value, statement.loc
            if not any(value is known for known in (*_SAME_WHEN_COMPILED, *ours, require)):
                statement.value = ir.Const(_frozen(value, code, statement), loc)


def _compares_frozen(code: Code, test: Node) -> bool:
    """Once it is a tuple, a list would equal another tuple, as in Python it never does."""
    compared = [constant(code, test.lhs), constant(code, test.rhs)]
    if test.fn is operator.contains and type(compared[0]) in (tuple, list):
        compared = compared[0]
    elif test.fn not in (operator.eq, operator.ne):
        return False
    return any(type(value) in (list, range, set, frozenset) for value in compared)


def _frozen(value: Any, code: Code, statement: Node) -> Any:
    if value is None or value is ... or type(value) in (bool, float, str, np.float64):
        return value
    if type(value) in (int, np.int64) and abs(int(value)) < 2**62:
        return int(value)
    if type(value) in (tuple, list, range, set, frozenset):
        return tuple(_frozen(item, code, statement) for item in value)
    if isinstance(value, tuple) and hasattr(value, "_make"):
        return value._make(_frozen(item, code, statement) for item in value)
    if type(value) is np.ndarray and value.dtype in (np.int64, np.float64, np.bool_):
        copy = value.copy()
        copy.flags.writeable = False
        return copy
    if _is_spent(value, code, statement):
        return ...
    raise refusal(f"it uses `{getattr(statement.value, 'name', value)}`", statement)


def _is_spent(value: object, code: Code, statement: Node) -> bool:
    """Whether inlining may have done all that it was for. If not, the trick will not compile."""
    if not any(statement.target in variables_read(each) for each in statements(code)):
        return value is not ir.UNDEFINED
    is_called = any(
        definition(code, called.func) is statement.value
        for called in (expression(each, "call") for each in statements(code))
        if called
    )
    is_code = callable(value) or iscode(value) or ismodule(value)
    return not is_called and (is_code or type(value) is dict)


def refuse_unlike_types(state: Any) -> None:
    """A set has another order in numba, and a float that goes into a list of ints is cut off."""
    for node, signature in state.calltypes.items():
        if isinstance(node, ir.SetItem | ir.StaticSetItem):
            given, taken = [node.value], signature.args[2:]
        elif getattr(node, "op", None) == "call":
            given, taken = node.args, signature.args
        elif getattr(node, "op", None) == "binop" and signature:
            given, taken = [node.lhs, node.rhs], signature.args
            kinds = [state.typemap[variable.name] for variable in given]
            is_identity = node.fn in (operator.is_, operator.is_not)
            if is_identity and types.none not in kinds and not all(map(_is_bool, kinds)):
                raise refusal("it compares numbers or lists with `is`", node)
        else:
            continue
        for variable, wanted in zip(given, taken, strict=False):
            kind = state.typemap[variable.name]
            is_number = isinstance(kind, types.Number)
            if is_number and state.typingctx.can_convert(kind, wanted) == Conversion.unsafe:
                raise refusal("it mixes numbers of different types in one list", node)
    for statement in statements(state.func_ir):
        kinds = [state.typemap[variable.name] for variable in variables_read(statement)]
        has_set = any(isinstance(kind, types.Set) for kind in kinds)
        if has_set and not _ignores_order(statement, state.typemap):
            raise refusal("it may depend on the order of a set", statement)
        unary = expression(statement, "unary")
        if unary and unary.fn is operator.invert and not isinstance(kinds[0], types.Integer):
            raise refusal("it uses `~` on something other than a whole number", statement)


def _is_bool(kind: Any) -> bool:
    return isinstance(kind, types.Boolean)


def _ignores_order(statement: Node, kinds: dict[str, Any]) -> bool:
    if called := expression(statement, "call"):
        return getattr(kinds[called.func.name], "typing_key", None) in (bool, len, max, min)
    if member := expression(statement, "getattr"):
        return member.attr in ("add", "discard", "remove")
    is_copy = isinstance(getattr(statement, "value", None), ir.Var)
    return is_copy or bool(expression(statement, "binop", "phi"))
