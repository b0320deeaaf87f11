"""Installs the locked tools inside the checkout, and runs them."""

import hashlib
import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterable
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
CACHE = ROOT / ".cache"
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def run(program: str | Path, *arguments: str | Path, cwd: Path = ROOT) -> None:
    found = shutil.which(program)
    if not found:
        sys.exit(f"{program} was not found. Building needs Python 3.11+ and Node 20+.")
    if status := subprocess.run([found, *arguments], cwd=cwd, check=False).returncode:
        sys.exit(status)


def python(*arguments: str | Path) -> None:
    run(PYTHON, *arguments)


def python_tool(name: str) -> None:
    # Before Python 3.12, `which` adds no ".exe" to a name that has a folder.
    run(PYTHON.with_stem(name))


def pip(command: str, *arguments: str | Path) -> None:
    python("-m", "pip", command, "--quiet", "--disable-pip-version-check", *arguments)


def node_tool(script: str, *arguments: str) -> None:
    run("node", ROOT / "node_modules" / script, *arguments)


def unless_current(stamp: Path, inputs: Iterable[Path], step: Callable[[], object]) -> None:
    """Runs `step` only if `inputs` have changed since it last succeeded."""
    digest = hashlib.sha256()
    for path in sorted(inputs):
        digest.update(path.name.encode() + path.read_bytes())
    if not stamp.exists() or stamp.read_text("ascii") != digest.hexdigest():
        stamp.unlink(missing_ok=True)
        step()
        stamp.parent.mkdir(parents=True, exist_ok=True)
        stamp.write_text(digest.hexdigest(), "ascii")


def install_python_tools(group: str) -> None:
    lock = ROOT / "requirements" / f"{group}.txt"

    def install() -> None:
        print(f"Installing the Python {group} tools", flush=True)
        if not any(PYTHON.parent.glob("pip*")):
            run(sys.executable, "-m", "venv", VENV)
        # Few of their modules are ever imported, so compiling them all would be a waste.
        pip("install", "--no-compile", "--require-hashes", "--requirement", lock)

    unless_current(VENV / f"{group}.stamp", [lock], install)


def install_node_packages(folder: Path = ROOT) -> None:
    unless_current(
        folder / "node_modules" / ".stamp",
        [folder / "package-lock.json"],
        lambda: run("npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund", cwd=folder),
    )
