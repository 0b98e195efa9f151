"""Writes docs/api.md from the docstrings: `python -m tests.reference`."""

import functools
import inspect
import re
import textwrap
from pathlib import Path

import ddlab
from ddlab import deal, exercises, plot, war

PAGE = Path(__file__).parent.parent / "docs/api.md"
MODULES = [ddlab, deal, deal.bankers, deal.players, deal.utilities, war, plot, exercises]
OPENING = """# API reference

Look up any function or class here, or press Shift + Tab on its name in a notebook to see the same
text. The [glossary](glossary.md) explains the words. These names will keep working in later
releases, but names that start with an underscore may not.

In a line such as `deal.solve(rules=None, *, banker=None)`, an argument with `=` is optional. Those
after the `*` must be given by name, as in `banker=deal.bankers.us`. In the examples, type what
follows `>>>`, after running `import ddlab` and `from ddlab import deal, exercises, plot, war`."""


def short_name(module):
    return module.__name__.removeprefix("ddlab.")


def public(module):
    """A module's functions and then its classes, by name."""
    things = [(name, getattr(module, name)) for name in module.__all__]
    things.sort(key=lambda each: inspect.isclass(each[1]))
    return {f"{short_name(module)}.{name}": each for name, each in things if callable(each)}


def members(kind):
    """A class's own public methods and properties, with those that it inherits within ddlab."""
    ours = [each for each in kind.__mro__ if each.__module__.startswith("ddlab")]
    names = [name for each in ours for name in vars(each) if not name.startswith("_")]
    found = {name: getattr(kind, name) for name in names}
    kinds = property | functools.cached_property
    return {name: m for name, m in found.items() if inspect.isroutine(m) or isinstance(m, kinds)}


def sections(thing):
    """A docstring's parts by heading. The opening text is under "About"."""
    parts = re.split(r"(?m)^(Args|Attributes|Example):\n", inspect.getdoc(thing) or "")
    bodies = (textwrap.dedent(body).strip() for body in parts[::2])
    return dict(zip(["About", *parts[1::2]], bodies, strict=True))


def entries(section):
    """The names and texts under Args or Attributes."""
    found = re.findall(r"(?m)^(\w+(?:, \w+)*): (.*(?:\n .*)*)", section)
    return {name: " ".join(text.split()) for name, text in found}


def parameters(thing):
    """What a user passes. A class whose docstring has no Args is handed to users ready made."""
    is_ready_made = inspect.isclass(thing) and "Args" not in sections(thing)
    if is_ready_made or not callable(thing):
        return None
    return [each for each in inspect.signature(thing).parameters.values() if each.name != "self"]


def call(name, thing):
    """How it is called, without the types."""
    if (found := parameters(thing)) is None:
        return name
    bare = inspect.Signature([each.replace(annotation=each.empty) for each in found])
    return name + re.sub(r"<function (\w+) at \w+>", r"\1", str(bare))


def bullets(section, indent=""):
    return "".join(f"{indent}- `{name}`: {text}\n" for name, text in entries(section).items())


def entry(name, thing):
    parts = sections(thing)
    yield f"### {name}"
    if parameters(thing) is not None:
        yield f"`{call(name, thing)}`"
    yield parts["About"]
    yield bullets(parts.get("Args", ""))
    listed = bullets(parts.get("Attributes", ""))
    for member_name, member in (members(thing) if inspect.isclass(thing) else {}).items():
        about = sections(member)
        listed += f"- `{call(member_name, member)}`: {' '.join(about['About'].split())}\n"
        listed += bullets(about.get("Args", ""), "  ")
    if listed:
        yield f"It has:\n\n{listed}"
    yield f"```py\n{parts['Example']}\n```"


def page():
    links = (f"[{m.__name__}](#{m.__name__.replace('.', '')})" for m in MODULES)
    blocks = [OPENING, " · ".join(links)]
    for module in MODULES:
        blocks += [f"## {module.__name__}", inspect.getdoc(module).split("\n\n")[0]]
        blocks += [block for name, thing in public(module).items() for block in entry(name, thing)]
    return "\n\n".join(block.strip() for block in blocks if block) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
