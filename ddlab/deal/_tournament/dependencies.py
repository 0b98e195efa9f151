"""Which statements of a notebook a name depends on: a backward slice, read from the code alone."""

import ast
import dis
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from types import CodeType

_DEFINITIONS = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef
_IMPORTS = ast.Import | ast.ImportFrom
_CHANGING_METHODS = {
    *("add", "append", "appendleft", "clear", "discard", "extend", "fill", "fit", "insert", "pop"),
    *("popitem", "popleft", "put", "remove", "resize", "reverse", "seed", "setdefault", "shuffle"),
    *("sort", "subtract", "update"),
}


@dataclass(eq=False)
class Statement:
    """One statement at the top level of a cell, and the global names that it uses."""

    node: ast.stmt
    code: CodeType

    def __post_init__(self) -> None:
        inner = list(_nested(self.code))
        self.reads = _names([self.code], "LOAD_NAME", "LOAD_GLOBAL")
        self.binds = _names([self.code], "STORE_NAME", "STORE_GLOBAL")
        # What its functions do, whenever they are called.
        self.reads_later = _names(inner, "LOAD_NAME", "LOAD_GLOBAL")
        self.binds_later = _names(inner, "STORE_GLOBAL")
        self.is_definition = isinstance(self.node, _DEFINITIONS)
        self.always_binds = isinstance(self.node, _DEFINITIONS | _IMPORTS | ast.Assign)


def needed_for(name: str, statements: Sequence[Statement]) -> list[Statement]:
    """The statements that give `name`, and all that it uses, the values that they end up with."""
    changes, end = _changes(statements), len(statements)
    kept = {place for place, each in enumerate(statements) if _imports_all(each.node)}
    # A name, the place where it is read, and the place where its functions are called.
    waiting, seen = [(name, end, end)], set()
    while waiting:
        if (need := waiting.pop()) in seen:
            continue
        seen.add(need)
        wanted, read_at, called_at = need
        for place in reversed(range(read_at)):
            each = statements[place]
            if wanted not in changes[place] or _only_loops_over(each, name):
                continue
            kept.add(place)
            for call in {called_at} if each.is_definition else {called_at, place}:
                waiting += [(used, call, call) for used in each.reads_later]
            waiting += [(used, place, call) for used in each.reads for call in (called_at, place)]
            if each.always_binds and wanted in each.binds:
                break
    return [statements[place] for place in sorted(kept)]


def _only_loops_over(statement: Statement, name: str) -> bool:
    """Whether it is like `for player in rivals:`, which tries others out and is no entry."""
    node = statement.node
    targets = ast.walk(node.target) if isinstance(node, ast.For) else ()
    return any(isinstance(each, ast.Name) and each.id == name for each in targets)


def _changes(statements: Sequence[Statement]) -> list[set[str]]:
    """For each statement, the names that it may bind, or whose objects it may alter."""
    own: dict[str, Statement] = {}  # The notebook's functions, classes and methods so far.
    aliases: dict[str, set[str]] = {}
    result = []
    for each in statements:
        if each.is_definition:
            nodes = [node for node in ast.walk(each.node) if isinstance(node, _DEFINITIONS)]
            own |= {node.name: each for node in nodes}
            result.append(each.binds)
            continue
        altered = _altered(each.node, own, frozenset())
        if altered & each.binds:  # Like `for row in table: row.sort()`.
            altered |= each.reads
        result.append(each.binds.union(altered, *(aliases.get(name, ()) for name in altered)))
        if isinstance(each.node, ast.Assign):
            sources = _root(each.node.value)
            sources = sources.union(*(aliases.get(name, ()) for name in sources))
            aliases |= dict.fromkeys(each.binds, sources)
    return result


def _altered(tree: ast.AST, own: dict[str, Statement], within: frozenset[str]) -> set[str]:
    """The names whose objects this code alters, also through the notebook's own functions."""
    names: set[str] = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Attribute | ast.Subscript) and not isinstance(node.ctx, ast.Load):
            names |= _root(node)
        if not isinstance(node, ast.Call):
            continue
        called = getattr(node.func, "attr", getattr(node.func, "id", ""))
        if called in _CHANGING_METHODS or any(each.arg == "inplace" for each in node.keywords):
            names |= _root(node.func).union(*map(_root, node.args if called == "shuffle" else []))
        if called in own and called not in within:
            function = own[called]
            inside = _altered(function.node, own, within | {called})
            names |= function.binds_later | inside & function.reads_later
            if inside & {each.arg for each in ast.walk(function.node) if isinstance(each, ast.arg)}:
                receiver = [node.func.value] if isinstance(node.func, ast.Attribute) else []
                given = [*receiver, *node.args, *(each.value for each in node.keywords)]
                names = names.union(*map(_root, given))
    return names


def _root(node: ast.expr) -> set[str]:
    """The name at the start of `table[0].row`, if there is one."""
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return {node.id} if isinstance(node, ast.Name) else set()


def _imports_all(node: ast.stmt) -> bool:
    return isinstance(node, ast.ImportFrom) and node.names[0].name == "*"


def _nested(code: CodeType) -> Iterator[CodeType]:
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield constant
            yield from _nested(constant)


def _names(codes: Sequence[CodeType], *operations: str) -> set[str]:
    steps = (step for code in codes for step in dis.get_instructions(code))
    return {step.argval for step in steps if step.opname in operations}
