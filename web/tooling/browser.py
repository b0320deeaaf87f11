"""Finds or installs a Chromium for the tests, and names it in LINREG_CHROMIUM."""

import os
import shutil
import subprocess
import sys

from .environment import CACHE, PYTHON

_NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
_PRINT_PATH = (
    "from playwright.sync_api import sync_playwright\n"
    "with sync_playwright() as p: print(p.chromium.executable_path)"
)


def provide_chromium() -> None:
    path = os.environ.get("LINREG_CHROMIUM") or _on_path() or _from_playwright() or _from_debian()
    if not path:
        sys.exit(
            "The browser tests need Chromium or Chrome. Install one on your PATH, "
            "or set LINREG_CHROMIUM to its executable."
        )
    os.environ["LINREG_CHROMIUM"] = path


def _on_path() -> str | None:
    return next(filter(None, map(shutil.which, _NAMES)), None)


def _from_playwright() -> str | None:
    os.environ.setdefault("PLAYWRIGHT_BROWSERS_PATH", str(CACHE / "browsers"))
    if not _succeeds(str(PYTHON), "-m", "playwright", "install", "--no-shell", "chromium"):
        return None
    path = subprocess.check_output([PYTHON, "-c", _PRINT_PATH], text=True).strip()
    # A download is no use on a machine that lacks its system libraries.
    return path if os.name == "nt" or _succeeds(path, "--version") else None


def _from_debian() -> str | None:
    is_root = sys.platform == "linux" and os.geteuid() == 0
    if is_root and shutil.which("apt-get") and _succeeds("apt-get", "update"):
        _succeeds("apt-get", "install", "--yes", "chromium")
    return _on_path()


def _succeeds(*command: str) -> bool:
    quiet = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
    try:
        return subprocess.run(command, env=quiet, capture_output=True, timeout=900).returncode == 0
    except (OSError, subprocess.TimeoutExpired):
        return False
