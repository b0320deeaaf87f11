"""The steps from the checkout to dist/. Each is skipped while its inputs are unchanged."""

import shutil
from pathlib import Path

from . import environment
from .environment import CACHE, ROOT, pip, run, unless_current

SITE = ROOT / "dist" / "site"
TOOLING = ROOT / "web" / "tooling"
GENERATED = ROOT / "web" / "generated"
WHEELS, CORE, RUNTIME = CACHE / "wheels", CACHE / "core", CACHE / "runtime"
_LOCK = ROOT / "requirements" / "page.txt"
_PLATFORM = ("--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14")


def build() -> None:
    environment.install_python_tools("build")
    environment.install_node_packages()
    third_party = [_LOCK, ROOT / "package-lock.json", *TOOLING.glob("slim.*")]
    core = [*_files("linreg_core"), *(ROOT / name for name in ("pyproject.toml", "LICENSE"))]
    unless_current(WHEELS / "stamp", [_LOCK], _download_wheels)
    unless_current(RUNTIME / "stamp", third_party, _slim_runtime)
    unless_current(CORE / "stamp", [*core, *third_party], _build_core)
    generator = [CORE / "stamp", *_files("web/tooling"), *_files("web/samples")]
    unless_current(GENERATED / ".stamp", generator, lambda: run("node", TOOLING / "generate.mjs"))
    everything = [*third_party, *core, *_files("web"), *_files("docs")]
    if not (SITE / "index.html").exists():
        (ROOT / "dist" / ".stamp").unlink(missing_ok=True)
    unless_current(
        ROOT / "dist" / ".stamp", everything, lambda: run("node", TOOLING / "bundle.mjs")
    )


def test_in_runtime() -> None:
    """A module trimmed by mistake must fail here, and not for a user."""
    run("node", TOOLING / "test-in-runtime.mjs", environment.PYTHON)


def _files(folder: str) -> list[Path]:
    found = (ROOT / folder).rglob("*")
    return [path for path in found if path.is_file() and "__pycache__" not in path.parts]


def _emptied(folder: Path) -> Path:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    return folder


def _download_wheels() -> None:
    only_these = ("--require-hashes", "--no-deps", "--only-binary=:all:", *_PLATFORM)
    pip("download", *only_these, "--requirement", _LOCK, "--dest", _emptied(WHEELS))


def _slim_runtime() -> None:
    print("Compiling the Python runtime", flush=True)
    stdlib = ROOT / "node_modules" / "pyodide" / "python_stdlib.zip"
    run("node", TOOLING / "slim.mjs", _emptied(RUNTIME), stdlib, *WHEELS.glob("*.whl"))


def _build_core() -> None:
    source = _emptied(CORE) / "source"
    pip("wheel", "--no-deps", "--no-build-isolation", "--wheel-dir", source, ROOT)
    run("node", TOOLING / "slim.mjs", CORE, *source.glob("*.whl"))
