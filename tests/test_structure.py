"""The shape of the source: which way imports run, and how much one folder holds."""

import ast
import graphlib
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
GROUND = {"_core", "_text", "_run", "_vectorise"}
MAY_IMPORT = {
    "_core": set(),
    "_text": {"_core"},
    "_run": {"_core", "_text"},
    "_vectorise": {"_core"},
    "deal": GROUND,
    "war": GROUND,
    "plot": GROUND | {"deal", "war"},
    "exercises": GROUND | {"deal", "war"},
    "_classroom": GROUND | {"deal", "exercises"},
    "_widgets": GROUND | {"deal", "war", "plot"},
    "_console": GROUND | {"deal", "war", "exercises", "_classroom"},
}
# All else that these layers need of the games, they get as users do.
MAY_IMPORT_PRIVATE = {
    "_widgets": {
        # Words and names that the terminal shares.
        "deal._engine.wording",
        "deal._wager.wheels",
        "war._cards.card",
        "war._cards.pack",
        "war._full.rules",
        "war._outcomes",
        "war._wording",
        # Uploads, saves and typed offers, which are text and have no path.
        "deal._board.rules",
        "deal._board.typed_offer",
        "deal._engine.recipes",
        "deal._engine.saved",
        "deal._wager.quiz",
        "war._cards.deck",
        "war._cards.deck_file",
        "war._full.game",
        "war._one_pass.game",
        # The adviser, and the contestant of Be the banker.
        "deal._engine.record",
        "deal._simulation.plain",
        "deal._advice.adviser",
        "deal._advice.aversion",
        # The checks of strategies that are given to the lab.
        "deal._studies.compare",
        "deal._strategy.calling",
        "deal._strategy.player",
    },
    "plot": {
        # What a table says.
        "deal._contestants.decisions",
        "deal._offers.board",
        "deal._offers.table",
        "deal._studies.sweep",
        # Words and limits for titles and captions.
        "deal._board.rules",
        "war._cards.pack",
        "war._full.rules",
        "war._one_pass.exact",
        "war._wording",
    },
    "exercises": set(),
    "_console": {
        "deal._board.rules",
        "deal._board.typed_offer",
        "deal._engine.wording",
        "war._full.pickups",
        "war._wording",
    },
}
PATHS = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
    for path in (ROOT / "ddlab").rglob("*.py")
}
# These name what users call, and load some of it on first use.
FRONTS = {"ddlab", "ddlab.deal", "ddlab.deal.bankers"}


def nodes(module):
    return ast.walk(ast.parse(PATHS[module].read_bytes()))


def imports(module):
    """Every module that this one imports, also inside a function or only for its types."""
    for node in nodes(module):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{module} has a relative import"
            for name in (f"{node.module}.{alias.name}" for alias in node.names):
                yield name if name in PATHS else node.module


def modules_of(layer):
    found = [module for module in PATHS if module.split(".")[1:2] == [layer]]
    assert found
    return found


@pytest.mark.parametrize("layer", MAY_IMPORT)
def test_imports_run_one_way(layer):
    for module in set(modules_of(layer)) - FRONTS:
        used = {name.split(".")[1] for name in imports(module) if name.startswith("ddlab.")}
        assert used <= MAY_IMPORT[layer] | {layer}, module


@pytest.mark.parametrize("layer", MAY_IMPORT_PRIVATE)
def test_front_ends_use_what_users_use(layer):
    used = {name.removeprefix("ddlab.") for module in modules_of(layer) for name in imports(module)}
    private = {name for name in used if name.startswith(("deal._", "war._"))}
    assert private <= MAY_IMPORT_PRIVATE[layer]


def test_the_vectoriser_is_used_only_through_its_front():
    for module in PATHS.keys() - set(modules_of("_vectorise")):
        assert not [name for name in imports(module) if name.startswith("ddlab._vectorise.")], (
            module
        )


def folder_of(module):
    """A module's concept. One that stands beside the folders is a concept of its own."""
    return ".".join(module.split(".")[:3])


@pytest.mark.parametrize("unit", [str, folder_of], ids=["modules", "folders"])
def test_imports_make_no_circle(unit):
    needs = defaultdict(set)
    for module in PATHS.keys() - FRONTS:
        needs[unit(module)] |= {unit(name) for name in imports(module) if name in PATHS}
        needs[unit(module)].discard(unit(module))
    order = list(graphlib.TopologicalSorter(needs).static_order())  # This raises on a circle.
    assert order.index(unit("ddlab._core.errors")) < order.index(unit("ddlab._widgets.play"))


@pytest.mark.parametrize("layer", ["deal", "war", "_classroom", "_widgets"])
def test_a_folder_holds_about_ten_modules_at_most(layer):
    for folder in {PATHS[module].parent for module in modules_of(layer)}:
        assert len([*folder.glob("*.py")]) <= 12, folder


@pytest.mark.parametrize("layer", ["_core", "_text", "_vectorise", "deal", "war"])
def test_engines_never_print_prompt_or_display(layer):
    for module in modules_of(layer):
        libraries = {name.split(".")[0] for name in imports(module)}
        assert not libraries & {"matplotlib", "IPython", "ipywidgets"}, module
        names = {node.id for node in nodes(module) if isinstance(node, ast.Name)}
        assert not names & {"print", "input"}, module


def test_a_game_loads_nothing_that_stands_on_it():
    program = "import sys; from ddlab import deal; deal.Game().choose(1); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, cwd=ROOT).stdout
    names = loaded.decode().split()
    folders = {name.split(".")[2] for name in names if name.startswith("ddlab.deal.")}
    assert folders == {"_board", "_engine", "_model", "_strategy", "_wager", "bankers"}
    assert not {"ddlab._classroom", "bs4", "numba", "scipy"} & set(names)
