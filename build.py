#!/usr/bin/env python3
"""python3 build.py [build | serve [PORT] | test [PYTEST ARGUMENTS] | bench]"""

import sys

# Before any import that an older Python would trip over.
if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit("Linreg needs Python 3.11 or later. This is " + sys.version.split()[0] + ".")

from web.tooling import browser, environment, server, site
from web.tooling.environment import node_tool, python, python_tool, run


def build() -> None:
    site.build()


def serve(port: str = "8000") -> None:
    site.build()
    server.serve(site.SITE, int(port))


def test(*pytest_arguments: str) -> None:
    environment.install_python_tools("dev")
    environment.install_node_packages()
    python("-m", "ruff", "check")
    python("-m", "ruff", "format", "--check")
    python("-m", "mypy")
    python_tool("lint-imports")
    node_tool("@biomejs/biome/bin/biome", "ci", "--error-on-warnings")
    # The page is checked against types that the build generates from the core.
    site.build()
    node_tool("typescript/bin/tsc")
    node_tool("typescript/bin/tsc", "--project", "web/offline")
    site.test_in_runtime()
    browser.provide_chromium()
    python("-m", "pytest", "--numprocesses=2", "--dist=worksteal", *pytest_arguments)


def bench(*names: str) -> None:
    environment.install_python_tools("dev")
    environment.install_python_tools("bench")
    environment.install_node_packages(environment.ROOT / "tests" / "benchmarks")
    site.build()
    browser.provide_chromium()
    run(environment.PYTHON, "-m", "tests.benchmarks", *names)


if __name__ == "__main__":
    commands = {command.__name__: command for command in (build, serve, test, bench)}
    name, *arguments = sys.argv[1:] or ["build"]
    if name not in commands:
        sys.exit(__doc__)
    commands[name](*arguments)
