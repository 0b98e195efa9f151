"""The part of the marking that runs inside a student's kernel."""

from pathlib import Path
from typing import Any, cast

from IPython.core.getipython import get_ipython

from ddlab import exercises


class Recorder:
    """Notes each verdict in a file, so that it outlives the kernel, shown or not."""

    def __init__(self, path: str) -> None:
        self._path, self._check = Path(path), exercises.check
        self._shell = cast(Any, get_ipython())
        self._shell.ask_exit = lambda: None  # Or exit() would end the kernel in the next cell.
        self._shell.ddlab_recorder = self  # Out of the way of %reset.
        vars(exercises)["check"] = self.check

    def check(self, name: str, attempt: object) -> exercises.Verdict:
        verdict = self._check(name, attempt)
        with self._path.open("a", encoding="utf-8") as file:
            print(getattr(name, "__name__", name), verdict.status, file=file)
        return verdict

    def check_variable(self, name: str) -> None:
        if name in self._shell.user_ns:
            self.check(name, self._shell.user_ns[name])
