"""Checks by dry runs that the lock installs without a compiler, on each supported machine."""

import itertools
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
LOCKED = set(re.findall(r"(?m)^\S+==\S+", (ROOT / "requirements.lock").read_text("utf-8")))
PYTHONS = ["3.11", "3.12", "3.13", "3.14", "3.15"]
MACHINES = {
    "Windows on Intel": "x86_64-pc-windows-msvc",
    "Windows on ARM": "aarch64-pc-windows-msvc",
    "macOS on Intel": "x86_64-apple-darwin",
    "macOS on ARM": "aarch64-apple-darwin",
    "Linux on Intel": "x86_64-manylinux_2_28",
    "Linux on ARM": "aarch64-manylinux_2_28",
}
# docs/installing.md tells users of these.
EXCEPTIONS = {
    ("Windows on ARM", "3.11"): "no wheel for pyyaml",
    ("Windows on ARM", "3.15"): "without Numba, which has no wheel",
    ("macOS on Intel", "3.14"): "without Numba, which has no wheel",
    ("macOS on Intel", "3.15"): "without Numba, which has no wheel",
}


def dry_run(machine: str, python: str, *request: str) -> subprocess.CompletedProcess[str]:
    with tempfile.TemporaryDirectory() as empty:
        command = [sys.executable, "-m", "uv", "pip", "install", "--dry-run", "--target", empty]
        where = [f"--python-platform={MACHINES[machine]}", f"--python-version={python}"]
        return subprocess.run(
            [*command, *where, "--only-binary=:all:", *request],
            cwd=ROOT,
            capture_output=True,
            text=True,
        )


def finding(machine: str, python: str) -> str:
    plan = dry_run(machine, python, "-r", "pyproject.toml", "--constraint", "requirements.lock")
    if plan.returncode:
        lacking = re.search(r"Wheels are required for `(.+?)`", plan.stderr)
        return f"no wheel for {lacking[1]}" if lacking else plan.stderr
    planned = set(re.findall(r"(?m)^ \+ (\S+)", plan.stderr))
    if unlocked := planned - LOCKED:
        return f"the lock lacks {', '.join(sorted(unlocked))}"
    numbas = {pin for pin in LOCKED if pin.startswith("numba==")}
    if planned & numbas:
        return "wheels alone"
    if any(dry_run(machine, python, "--no-deps", pin).returncode == 0 for pin in numbas):
        return "without Numba, though it has a wheel: widen its marker in pyproject.toml"
    return "without Numba, which has no wheel"


def main() -> int:
    cases = list(itertools.product(MACHINES, PYTHONS))
    surprises = 0
    with ThreadPoolExecutor(4) as threads:
        findings = threads.map(lambda case: finding(*case), cases)
        for (machine, python), found in zip(cases, findings, strict=True):
            expected = EXCEPTIONS.get((machine, python), "wheels alone")
            surprises += found != expected
            verdict = "" if found == expected else f"  FAILED, expected: {expected}"
            print(f"{machine}, Python {python}: {found}{verdict}")
    return 1 if surprises else 0


if __name__ == "__main__":
    sys.exit(main())
