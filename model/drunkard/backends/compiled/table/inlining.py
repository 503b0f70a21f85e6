"""Puts a user's helpers, lambdas, comprehensions and generators into one flat function.

numba by itself compiles no plain helper and no generator expression. One flat function also needs
only one count of the rounds of its loops. Recursion is unrolled, so no stack can overflow.
"""

import dis
import operator
from contextlib import suppress
from inspect import isclass, isfunction, isgeneratorfunction, ismethod, ismodule, signature
from types import CellType, FunctionType
from typing import Any

from numba.core import analysis, bytecode, inline_closurecall, interpreter, ir, ir_utils, postproc

from drunkard.backends.compiled.table import guards, stand_ins
from drunkard.backends.compiled.table.code import (
    Code,
    Node,
    add_block,
    call,
    closures,
    constant,
    definition,
    expression,
    naming,
    new_variable,
    put_first,
    refusal,
    statements,
    variables_read,
)
from drunkard.games.table.references import is_helper, written

_MOST_CALLS = 500
_DEEPEST_RECURSION = 5  # a game that goes deeper is left to Python


class _Reader(interpreter.Interpreter):  # type: ignore[misc]
    def get(self, name: str) -> Node:
        """An inner function may enclose a variable that is set only further down."""
        if name in self.code_cellvars:
            return self.current_scope.get_or_define(name, self.loc)
        return super().get(name)


def _read(function: Any) -> Code:
    # A user's `try` is refused, so any handlers are those that Python adds, and they only clean up.
    given = function.__code__
    named = given.co_argcount + given.co_kwonlyargcount
    changed = given.replace(co_exceptiontable=b"", co_argcount=named, co_kwonlyargcount=0)
    plain = FunctionType(changed, function.__globals__, closure=function.__closure__)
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
        _drop_unreachable(code)
        code._definitions = ir_utils.build_definitions(code.blocks)
        places = ((block, at) for block in code.blocks.values() for at in range(len(block.body)))
        if not any(_expand(code, block, at) for block, at in places):
            _drop_inner_functions(code)
            guards.guard_variables(code)  # for those that inner functions read
            return
    raise refusal(f"it calls helpers in over {_MOST_CALLS} places", code)


def _drop_unreachable(code: Code) -> None:
    live = analysis.compute_cfg_from_blocks(code.blocks).nodes()
    code.blocks = {label: block for label, block in code.blocks.items() if label in live}


def _expand(code: Code, block: Node, at: int) -> bool:
    """Whether the statement needed work, which has then been done."""
    statement = block.body[at]
    if member := expression(statement, "getattr"):
        owner = constant(code, member.value)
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
        if called.kws and getattr(inner, "attr", None) == "sort":
            bound = next(each for each in statements(code) if expression(each, "getattr") is inner)
            bound.value = inner.value
            _call_instead(block, at, stand_ins.sort, called.func)
            return True
        if ismethod(method := constant(code, called.func)) and isclass(method.__self__):
            block.body.insert(at, naming(block, method.__self__))
            _call_instead(block, at + 1, method.__func__, block.body[at].target)
            return True
        if function := _python_for(constant(code, called.func), called):
            _inline(code, block, at, function)
            return True
    return False


def _call_instead(block: Node, at: int, function: Any, owner: Node) -> None:
    """Turn the call of a method into that of a function, whose first argument is the owner."""
    called = block.body[at].value
    block.body.insert(at, naming(block, function))
    called.func, called.args = block.body[at].target, [owner, *called.args]


def _ask_dict(code: Code, block: Node, at: int, method: str, owner: Node, key: Node) -> bool:
    if type(known := constant(code, owner)) is not dict:
        return False
    function = stand_ins.dict_methods(known)[method]
    block.body[at : at + 1] = call(block, function, key, into=block.body[at].target)
    return True


def _is_stand_in(function: object) -> bool:
    return isfunction(function) and function.__module__ == stand_ins.__name__


def _python_for(function: Any, called: Node) -> Any:
    """The Python that is to be inlined for this call, if any."""
    function = written(function)
    if not callable(function):
        return None
    if is_helper(function) or _is_stand_in(function):
        return function
    for stand_in in stand_ins.STAND_INS.get(function, ()):
        with suppress(TypeError):
            signature(stand_in).bind(*called.args, **dict(called.kws))
            return stand_in
    return None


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
    if callers.count(function.__code__) >= _DEEPEST_RECURSION and not _is_stand_in(function):
        function, called = stand_ins.give_up, block.body[at].value
        called.args, called.kws = [], ()
    at = _pass_by_position(block, at, function)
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


def _pass_by_position(block: Node, at: int, function: Any) -> int:
    """numba mixes up keyword-only arguments. Gives the place that the call then has."""
    called, parameters = block.body[at].value, signature(function, follow_wrapped=False)
    given = parameters.bind(*called.args, **dict(called.kws)).arguments
    for name, parameter in parameters.parameters.items():
        if name not in given:
            block.body.insert(at, naming(block, parameter.default))
            given[name], at = block.body[at].target, at + 1
    called.args, called.kws = [given[name] for name in parameters.parameters], ()
    return at


def _fold_for(code: Code, block: Node, at: int) -> stand_ins.Fold:
    """A generator runs when it is consumed, so that must be at once and nowhere else."""
    generator, later = block.body[at].target, block.body[at + 1 :]
    readers = [each for each in statements(code) if generator in variables_read(each)]
    following = next((each for each in later if expression(each, "call", "exhaust_iter")), None)
    if len(readers) == 1 and readers[0] is following:
        reader: Node = following
        if expression(reader, "exhaust_iter"):
            return stand_ins.AS_A_LIST
        if fold := stand_ins.FOLDS.get(constant(code, reader.value.func)):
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
