"""Reading and writing numba's intermediate code, which it makes from a function's bytecode."""

from collections.abc import Iterator
from typing import Any, TypeAlias

from numba.core import errors, ir

Code: TypeAlias = Any
"""A `FunctionIR`: blocks of statements, each of which ends in a jump, a branch or a return."""
Node: TypeAlias = Any
"""A statement, an expression or a variable."""

CONSTANTS = (ir.Const, ir.FreeVar, ir.Global)


def refusal(reason: str, at: Node) -> Exception:
    error: Exception = errors.UnsupportedError(reason, at.loc)
    return error


def statements(code: Code) -> Iterator[Node]:
    return (statement for block in code.blocks.values() for statement in block.body)


def expression(statement: Node, *kinds: str) -> Node | None:
    """What the statement assigns, if that is an expression of one of these kinds."""
    value = statement.value if isinstance(statement, ir.Assign) else None
    return value if isinstance(value, ir.Expr) and value.op in kinds else None


def definition(code: Code, variable: Node) -> Node:
    """The one expression that the variable is a copy of, on whichever way; or else None."""
    names, sources = [variable.name], []
    for name in names:
        for value in code._definitions[name]:
            if not isinstance(value, ir.Var):
                sources.append(value)
            elif value.name not in names:
                names.append(value.name)
    return sources[0] if len(sources) == 1 else None


def constant(code: Code, variable: Node) -> Any:
    """The variable's value if that is always the same, and otherwise None."""
    source = definition(code, variable)
    return source.value if isinstance(source, CONSTANTS) else None


def closures(code: Code) -> list[Node]:
    """The statements that collect the variables which inner functions enclose."""
    inner = filter(None, (expression(each, "make_function") for each in statements(code)))
    names = {function.closure.name for function in inner if function.closure}
    tuples = (each for each in statements(code) if expression(each, "build_tuple"))
    return [each for each in tuples if each.target.name in names]


def variables_read(statement: Node) -> list[Node]:
    if not isinstance(statement, ir.Assign):
        return list(statement.list_vars())
    if isinstance(statement.value, ir.Var):
        return [statement.value]
    return list(statement.value.list_vars()) if isinstance(statement.value, ir.Inst) else []


def new_variable(block: Node) -> Node:
    return block.scope.redefine("$added", block.loc)


def naming(block: Node, value: object) -> Node:
    """A statement that gives this constant to a new variable."""
    name = getattr(value, "__name__", "a default")
    return ir.Assign(ir.Global(name, value, block.loc), new_variable(block), block.loc)


def call(block: Node, function: object, *arguments: Node, into: Node = None) -> list[Node]:
    """The statements for `into = function(*arguments)`."""
    callee = naming(block, function)
    called = ir.Expr.call(callee.target, arguments, (), block.loc)
    return [callee, ir.Assign(called, into or new_variable(block), block.loc)]


def add_block(code: Code, body: list[Node]) -> int:
    """Gives the new block's label."""
    entry, label = code.blocks[min(code.blocks)], max(code.blocks) + 1
    code.blocks[label] = ir.Block(entry.scope, entry.loc)
    code.blocks[label].body = body
    return int(label)


def put_first(code: Code, added: list[Node]) -> None:
    code.blocks[min(code.blocks)].body[:0] = added
