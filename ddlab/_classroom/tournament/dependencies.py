"""Which statements of a notebook a name depends on: a backward slice, read from the code alone."""

import ast
import dis
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from types import CodeType

Aliases = dict[str, set[str]]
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
    return isinstance(node, ast.For) and name in _mentioned(node.target, ast.Store)


def _changes(statements: Sequence[Statement]) -> list[set[str]]:
    """For each statement, the names that it may bind, or whose objects it may alter."""
    own: dict[str, Statement] = {}  # The notebook's functions, classes and methods so far.
    aliases: Aliases = {}
    imported: set[str] = set()
    result = []
    for each in statements:
        altered: set[str] = set()
        if each.is_definition:
            nodes = [node for node in ast.walk(each.node) if isinstance(node, _DEFINITIONS)]
            own |= {node.name: each for node in nodes}
        elif isinstance(each.node, _IMPORTS):
            imported |= each.binds
        else:
            aliases = _aliases(each.node, aliases)
            altered = _with_aliases(_altered(each.node, own, frozenset()), aliases)
            if not _is_setting(each.node):  # np.sort(x) and deal.players.fit(x) alter no module.
                altered -= imported
        result.append(each.binds | altered)
    return result


def _is_setting(node: ast.stmt) -> bool:
    """Whether it is like `random.seed(1)` or `module.limit = 5`."""
    if isinstance(node, ast.Assign):
        return isinstance(node.targets[0], ast.Attribute)
    call = node.value if isinstance(node, ast.Expr) else None
    return isinstance(call, ast.Call) and getattr(call.func, "attr", "") == "seed"


def _aliases(tree: ast.AST, earlier: Aliases) -> Aliases:
    """After `row = table[0]` or `for row in table`, to alter `row` is to alter `table`."""
    aliases = dict(earlier)
    for node in ast.walk(tree):
        if isinstance(node, ast.Assign):
            targets, sources = node.targets, _root(node.value)
        elif isinstance(node, ast.For):
            targets, sources = [node.target], _mentioned(node.iter, ast.Load)
        else:
            continue
        sources = _with_aliases(sources, aliases)
        for target in targets:
            aliases |= dict.fromkeys(_mentioned(target, ast.Store), sources)
    return aliases


def _with_aliases(names: set[str], aliases: Aliases) -> set[str]:
    return names.union(*(aliases.get(name, ()) for name in names))


def _altered(tree: ast.AST, own: dict[str, Statement], within: frozenset[str]) -> set[str]:
    """The names whose objects this code alters, also through the notebook's own functions."""
    names: set[str] = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Attribute | ast.Subscript) and not isinstance(node.ctx, ast.Load):
            names |= _root(node)
        if not isinstance(node, ast.Call):
            continue
        called = getattr(node.func, "attr", getattr(node.func, "id", ""))
        receiver = _root(node.func) if isinstance(node.func, ast.Attribute) else set()
        given = set().union(*map(_root, [*node.args, *(each.value for each in node.keywords)]))
        if called in _CHANGING_METHODS or any(each.arg == "inplace" for each in node.keywords):
            names |= given if called == "shuffle" else receiver
        if called in own and called not in within:
            function = own[called]
            inside = _altered(function.node, own, within | {called})
            inside = _with_aliases(inside, _aliases(function.node, {}))
            parameters = {each.arg for each in ast.walk(function.node) if isinstance(each, ast.arg)}
            local = parameters | _mentioned(function.node, ast.Store)
            names |= function.binds_later | (inside - local)
            names |= receiver if "self" in inside else set()
            names |= given if (inside & parameters) - {"self"} else set()
    return names


def _mentioned(tree: ast.AST, use: type[ast.expr_context]) -> set[str]:
    nodes = ast.walk(tree)
    return {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, use)}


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
