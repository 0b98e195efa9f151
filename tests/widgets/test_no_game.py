"""What a notebook shows when a cell uses `board.game` before Start."""

import nbformat
from nbclient import NotebookClient

CELLS = {
    "board": "import ddlab\nboard = ddlab.play(autosave=False)",
    "used": "board.game.history()",
    "tested": "print(board.game is None)",
    "caught": "try:\n    board.game.history()\nexcept AttributeError:\n    print('caught')",
    "another cell": "None.history()",
    "another name": "board.game\nNone.append(1)",
    "another object": "board.game\n[].history()",
    "again": "game = board.game\ngame.winnings",
    "own handler": "get_ipython().set_custom_exc((AttributeError,), lambda *_, **__: print('own'))",
    "handled": "board.game.history()",
    "still handled": "None.history()",
}


def test_only_the_use_of_a_missing_game_is_explained(tmp_path):
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, CELLS.values())))
    NotebookClient(
        notebook, allow_errors=True, resources={"metadata": {"path": tmp_path}}
    ).execute()
    shown = {name: cell.outputs for name, cell in zip(CELLS, notebook.cells, strict=True)}

    for name in "used", "again":
        (error,) = shown[name]
        page = "".join(error.traceback)
        assert "Press Start" in page and "NoneType" not in page
    for name in "another cell", "another name", "another object":
        assert [error.ename for error in shown[name]] == ["AttributeError"]
    printed = {"tested": "True", "caught": "caught", "handled": "own", "still handled": "own"}
    for name, text in printed.items():
        assert "".join(output.text for output in shown[name]).strip() == text
