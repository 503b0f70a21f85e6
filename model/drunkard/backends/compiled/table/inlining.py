"""Puts a user's helpers, lambdas, comprehensions and generators into one flat function.

numba by itself compiles no plain helper and no generator expression. One flat function also needs
only one count of the rounds of its loops, and has no recursion that could overflow the stack.
"""

import dis
import operator
from inspect import isclass, isfunction, isgeneratorfunction, ismodule
from types import CellType, FunctionType
from typing import Any

from numba.core import bytecode, inline_closurecall, interpreter, ir, ir_utils, postproc

from drunkard.backends.compiled.table import guards, stand_ins
from drunkard.backends.compiled.table.code import (
    CONSTANTS,
    Code,
    Node,
    add_block,
    call,
    closures,
    definition,
    expression,
    new_variable,
    put_first,
    refusal,
    statements,
    variables_read,
)
from drunkard.games.table.references import is_helper

_MOST_CALLS = 500


class _Reader(interpreter.Interpreter):  # type: ignore[misc]
    def get(self, name: str) -> Node:
        """An inner function may enclose a variable that is set only further down."""
        if name in self.code_cellvars:
            return self.current_scope.get_or_define(name, self.loc)
        return super().get(name)


def _read(function: Any) -> Code:
    # A user's `try` is refused, so any handlers are those that Python adds, and they only clean up.
    plain = FunctionType(
        function.__code__.replace(co_exceptiontable=b""),
        function.__globals__,
        argdefs=function.__defaults__,
        closure=function.__closure__,
    )
    plain.__kwdefaults__ = function.__kwdefaults__
    identity = bytecode.FunctionIdentity.from_function(plain)
    identity.is_generator = False  # or numba would look for a generator's handler
    code = _Reader(identity).interpret(bytecode.ByteCode(identity))
    postproc.PostProcessor(code).run()
    # From Python 3.12 on, a comprehension saves its variable, which need not have been set.
    saved = {at.argval for at in dis.get_instructions(plain) if at.opname == "LOAD_FAST_AND_CLEAR"}
    scope = code.blocks[min(code.blocks)].scope
    for name in sorted(guards.maybe_read_before_set(code)):
        if (variable := scope.get_exact(name)).unversioned_name in saved:
            put_first(code, [ir.Assign(ir.Expr.undef(variable.loc), variable, variable.loc)])
    return code


def flatten(code: Code) -> None:
    for _ in range(_MOST_CALLS):
        code._definitions = ir_utils.build_definitions(code.blocks)
        places = ((block, at) for block in code.blocks.values() for at in range(len(block.body)))
        if not any(_expand(code, block, at) for block, at in places):
            _drop_inner_functions(code)
            guards.guard_variables(code)  # for those that inner functions read
            return
    raise refusal(f"it calls helpers in over {_MOST_CALLS} places", code)


def _constant(code: Code, variable: Node) -> Any:
    """The variable's value if that is always the same, and otherwise None."""
    source = definition(code, variable)
    return source.value if isinstance(source, CONSTANTS) else None


def _expand(code: Code, block: Node, at: int) -> bool:
    """Whether the statement needed work, which has then been done."""
    statement = block.body[at]
    if member := expression(statement, "getattr"):
        owner = _constant(code, member.value)
        if type(owner) is dict:
            owner = type("Constant", (), stand_ins.dict_methods(owner))
        if (ismodule(owner) or isclass(owner)) and hasattr(owner, member.attr):
            statement.value = ir.Global(member.attr, getattr(owner, member.attr), member.loc)
            return True
    elif item := expression(statement, "getitem"):
        return _ask_dict(code, block, at, "__getitem__", item.value, item.index)
    elif (test := expression(statement, "binop")) and test.fn is operator.contains:
        return _ask_dict(code, block, at, "__contains__", test.lhs, test.rhs)
    elif called := expression(statement, "call"):
        inner = definition(code, called.func)
        if isinstance(inner, ir.Expr) and inner.op == "make_function":
            _inline_inner(code, block, at, inner)
            return True
        if function := _python_for(_constant(code, called.func), called):
            _inline(code, block, at, function)
            return True
    return False


def _ask_dict(code: Code, block: Node, at: int, method: str, owner: Node, key: Node) -> bool:
    if type(constant := _constant(code, owner)) is not dict:
        return False
    function = stand_ins.dict_methods(constant)[method]
    block.body[at : at + 1] = call(block, function, key, into=block.body[at].target)
    return True


def _is_stand_in(function: object) -> bool:
    return isfunction(function) and function.__module__ == stand_ins.__name__


def _python_for(function: Any, called: Node) -> Any:
    """The Python that is to be inlined for this call, if any."""
    if not callable(function):
        return None
    if is_helper(function) or _is_stand_in(function):
        return function
    if called.kws and function in stand_ins.WITH_A_KEY:
        return stand_ins.WITH_A_KEY[function]
    return stand_ins.STAND_INS.get(function)


def _inline_inner(code: Code, block: Node, at: int, inner: Node) -> None:
    """A lambda, a comprehension or a nested `def`, which reads the variables around it."""
    if inner.defaults:
        raise refusal("a function within a function has a default value", inner)
    cells = tuple(CellType(None) for _ in inner.code.co_freevars)
    function = FunctionType(inner.code, inner.written_in.__globals__, closure=cells)
    enclosed = code.get_definition(inner.closure).items if cells else []
    for statement in _inline(code, block, at, function):
        if isinstance(statement, ir.Assign) and isinstance(statement.value, ir.FreeVar):
            statement.value = enclosed[statement.value.index]


def _inline(code: Code, block: Node, at: int, function: Any) -> list[Node]:
    """Replace a call with the function's statements, and give those."""
    callers = getattr(block.body[at], "callers", ())
    if function.__code__ in callers and not _is_stand_in(function):
        raise refusal(f"`{function.__name__}` calls itself", block.body[at])
    guards.refuse_hidden_effects(function, block.body[at])
    callee = _read(function)
    guards.guard_variables(callee)
    if isgeneratorfunction(function):
        _fold(callee, _fold_for(code, block, at))
    for statement in statements(callee):
        if inner := expression(statement, "make_function"):
            inner.written_in = function
    inliner = inline_closurecall.InlineWorker(validator=None)
    _, blocks, _, _ = inliner.inline_ir(code, block, at, callee, callee_freevars=())
    inlined = [statement for each in blocks.values() for statement in each.body]
    for statement in inlined:
        statement.callers = (*callers, function.__code__)
    return inlined


def _fold_for(code: Code, block: Node, at: int) -> stand_ins.Fold:
    """A generator runs when it is consumed, so that must be at once and nowhere else."""
    generator, later = block.body[at].target, block.body[at + 1 :]
    readers = [each for each in statements(code) if generator in variables_read(each)]
    following = next((each for each in later if expression(each, "call", "exhaust_iter")), None)
    if len(readers) == 1 and readers[0] is following:
        reader: Node = following
        if expression(reader, "exhaust_iter"):
            return stand_ins.AS_A_LIST
        if fold := stand_ins.FOLDS.get(_constant(code, reader.value.func)):
            return fold
    raise refusal("a generator does not go straight into a function such as sum or any", generator)


def _fold(generator: Code, fold: stand_ins.Fold) -> None:
    """Make it a function that returns all that it would have yielded."""
    entry = generator.blocks[min(generator.blocks)]
    so_far, is_done = new_variable(entry), new_variable(entry)
    start = ir.Const(fold.start, entry.loc) if fold.start else ir.Expr.build_list([], entry.loc)
    put_first(generator, [ir.Assign(start, so_far, entry.loc)])
    replaced = so_far if fold.start else None
    waiting = list(generator.blocks.values())
    last = add_block(generator, [ir.Return(so_far, entry.loc)])
    for block in waiting:
        if isinstance(block.terminator, ir.Return):
            block.body[-1] = ir.Jump(last, block.loc)
        for at, statement in enumerate(block.body):
            if isinstance(statement, ir.Assign) and isinstance(statement.value, ir.Yield):
                rest = add_block(generator, block.body[at + 1 :])
                waiting.append(generator.blocks[rest])
                block.body[at:] = [
                    *call(block, fold.step, so_far, statement.value.value, into=replaced),
                    *call(block, fold.is_done, so_far, into=is_done),
                    ir.Branch(is_done, last, rest, block.loc),
                ]
                break


def _drop_inner_functions(code: Code) -> None:
    """Their calls are gone. No other use of them compiles, since none takes an `Ellipsis`."""
    inner = [each for each in statements(code) if expression(each, "make_function")]
    for statement in inner + closures(code):
        statement.value = ir.Const(..., statement.loc)
