from tests.support import ROOT


def test_the_architecture_shows_every_module():
    rows = (ROOT / "docs/architecture.md").read_text("utf-8").splitlines()
    core = ROOT / "linreg_core"
    for path in core.rglob("[a-z]*.py"):
        folder = path.parent.relative_to(core).as_posix()
        start = "| Shared |" if folder == "." else f"| `{folder}/` |"
        assert any(row.startswith(start) and f"`{path.stem}`" in row for row in rows), path
