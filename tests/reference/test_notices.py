"""The built notices carry the full licence of everything that ships."""

import json
import re
import shutil
import subprocess
import zipfile

import pytest

from tests.support import ROOT

SITE = ROOT / "dist" / "site"
APACHE = "TERMS AND CONDITIONS FOR USE, REPRODUCTION, AND DISTRIBUTION"
MOZILLA = "Mozilla Public License Version 2.0"
MIT = "Permission is hereby granted, free of charge"


@pytest.fixture(scope="module")
def sections():
    """The heading and the text of each section, the text on one line."""
    notices = (SITE / "notices.txt").read_text(encoding="utf-8").lstrip("\ufeff")
    found = re.split(r"(?m)^#{78}\n((?:.+\n)+?)#{78}\n\n", notices)[1:]
    texts = [" ".join(text.split()) for text in found[1::2]]
    return list(zip(found[::2], texts, strict=True))


def under(sections, name):
    heading = re.compile(rf"(?m)^{re.escape(name)}( |$)")
    return " ".join(text for names, text in sections if heading.search(names))


@pytest.mark.parametrize(
    ("name", "sentence"),
    [
        ("CPython", "PSF hereby grants Licensee a nonexclusive, royalty-free, world-wide license"),
        ("CPython", "Makoto Matsumoto and Takuji Nishimura"),
        ("CPython", "Thai Open Source Software Center"),
        ("CPython", "Stefan Krah"),
        ("CPython", "Microsoft Corporation, Daan Leijen"),
        ("HACL-star", "INRIA, CMU and Microsoft Corporation"),
        ("zlib", "Jean-loup Gailly and Mark Adler"),
        ("bzip2", "Julian R Seward"),
        ("libffi", "Anthony Green, Red Hat"),
        ("zstd", "Meta Platforms, Inc."),
        ("liblzma", "liblzma is in the public domain"),
        ("SQLite", "public domain"),
        ("pyodide", MOZILLA),
        ("hiwire", MOZILLA),
        ("Emscripten", "Emscripten authors"),
        ("musl", "Rich Felker"),
        ("LLVM-libcxx", "LLVM Exceptions to the Apache 2.0 License"),
        ("LLVM-compiler-rt", APACHE),
        ("Rust-standard-library", "The Rust Project Developers"),
        ("calamine", "Johann Tuffe"),
        ("encoding_rs", "WHATWG (Apple, Google, Mozilla, Microsoft)"),
        ("zopfli", "Copyright 2011 Google Inc."),
        ("micropip", "Copyright (c) Donald Stufft and individual contributors"),
        ("mousebender", "Brett Cannon"),
        ("internmap", "Mike Bostock"),
        ("modeldata", "modeldata authors"),
    ],
)
def test_a_component_has_its_own_text(sections, name, sentence):
    assert sentence in under(sections, name)


def test_a_shared_text_is_printed_once(sections):
    texts = [text for _, text in sections]
    assert len(set(texts)) == len(texts)
    assert sum(MOZILLA in text for text in texts) == 1
    assert sum(APACHE in text for text in texts) == 1


def test_every_crate_has_a_text(sections):
    (path,) = (ROOT / ".cache" / "wheels").glob("python_calamine-*.whl")
    with zipfile.ZipFile(path) as wheel:
        (bill,) = (name for name in wheel.namelist() if "/sboms/" in name)
        crates = json.loads(wheel.read(bill))["components"]
    assert crates
    for crate in crates:
        assert len(under(sections, f"{crate['name']} {crate['version']}")) > 800, crate["name"]


def test_every_workbox_package_has_a_text(sections):
    worker = (SITE / "service-worker.js").read_text(encoding="utf-8")
    packages = set(re.findall(r"workbox:([a-z-]+):\d", worker))
    assert {"core", "routing"} <= packages
    for package in packages:
        assert MIT in under(sections, f"workbox-{package}"), package


@pytest.mark.parametrize("file", ["crates/calamine.txt", "npm/pyodide.txt"])
def test_a_missing_text_stops_the_build(tmp_path, file):
    for folder in ("web/licences", ".cache/wheels"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copy(ROOT / "LICENSE", tmp_path)
    (tmp_path / "node_modules" / "pyodide").mkdir(parents=True)
    (tmp_path / "node_modules" / "pyodide" / "package.json").write_text('{"name": "pyodide"}')
    (tmp_path / "web" / "licences" / file).unlink()
    module = json.dumps((ROOT / "web" / "tooling" / "notices.mjs").as_uri())
    script = f"import({module}).then((m) => m.notices(['node_modules/pyodide/pyodide.mjs']))"
    result = subprocess.run(
        ["node", "--eval", script], cwd=tmp_path, capture_output=True, text=True, check=False
    )
    assert result.returncode != 0
    assert f"Copy it to web/licences/{file}" in result.stderr
