"""Runs inside Pyodide: compiles an archive to bytecode, and drops what the page never imports."""

import importlib.util
import marshal
import re
import zipfile

_UNUSED_STDLIB = """
    _pydatetime _pydecimal _pyio _pyrepl cProfile concurrent/interpreters concurrent/futures/process
    configparser curses dbm doctest email/_header_value_parser email/headerregistry email/mime
    ftplib http idlelib imaplib logging/config logging/handlers mailbox modulefinder multiprocessing
    optparse pdb pickletools plistlib poplib profile pstats pyclbr pydoc pydoc_data smtplib
    socketserver sqlite3 tkinter trace turtle unittest urllib/request urllib/robotparser
    venv wave webbrowser wsgiref xml xmlrpc asyncio/proactor_events asyncio/tools
    asyncio/windows_events asyncio/windows_utils compileall fileinput pyodide/console tabnanny
    zipapp asyncio/__main__ sysconfig/__main__ json/tool json/__main__ ctypes/_aix ctypes/macholib
    ctypes/util ctypes/wintypes
"""
# A first result needs none of these, so they come later, with micropip.
_LATER_STDLIB = """
    argparse bdb cmd code email filecmp getopt getpass gettext graphlib hmac ipaddress mimetypes
    netrc pty py_compile quopri rlcompleter runpy sched shelve shlex ssl stringprep symtable tarfile
    timeit tomllib tracemalloc tty uuid zoneinfo pkgutil _ast_unparse
    _sysconfigdata__emscripten_wasm32-emscripten
"""
# numpy.ma stays: isin and unique import it, but only for some data.
_UNUSED_IN_WHEELS = r"""
    numpy/(random|fft|polynomial|f2py|ctypeslib|testing|_pyinstaller|distutils|doc)/.*
    numpy/_core/(include|lib)/.*
    numpy/.*/_(simd|\w+_tests)\..*
    numpy/linalg/lapack_lite\..*
    numpy/(conftest|lib/recfunctions|ma/mrecords|ma/testutils).py
    numpy/(_configtool|_utils/_pep440|lib/user_array|lib/_user_array_impl).py
    numpy/ma/(README|API_CHANGES)\..*
    .*/tests/.*
    .*\.(pyi|pxd|pyx|h|c|a)
    .*\.dist-info/(licenses|sboms)/.*
    (numpy|linreg_core)-.*/RECORD
    linreg_core/(sklearn|api/(charts|frames|shortest))\.py
    chardet/(cli.py|__main__.py|models/training_metadata.yaml)
"""
_UNUSED = re.compile(
    "|".join(
        [*_UNUSED_IN_WHEELS.split(), *(rf"{name}(\.py|/.*)" for name in _UNUSED_STDLIB.split())]
    )
)
# NumPy imports these, and they only attach docstrings.
_EMPTIED = re.compile(r"numpy/_core/_add_newdocs\w*\.py")


def slim(source: str, destination: str, later: str | None = None) -> None:
    """The modules that can wait go to `later`, if it is given."""
    now: dict[str, bytes] = {}
    waiting: dict[str, bytes] = {}
    with zipfile.ZipFile(source) as original:
        for name in sorted(original.namelist()):
            if name.endswith("/") or _UNUSED.fullmatch(name):
                continue
            can_wait = later and re.split(r"[./]", name)[0] in _LATER_STDLIB.split()
            content = b"" if _EMPTIED.fullmatch(name) else original.read(name)
            if name.endswith(".py"):
                name, content = name + "c", _bytecode(content, name)
            (waiting if can_wait else now)[name] = content
    _write(destination, now)
    if later:
        _write(later, waiting)


def _write(path: str, files: dict[str, bytes]) -> None:
    # Stored, not deflated: the whole archive is compressed later, and far better.
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content)


def _bytecode(source: bytes, name: str) -> bytes:
    # Pyodide reads its own docstrings at start-up; everything else can lose them.
    optimize = 0 if name.startswith(("pyodide/", "_pyodide/")) else 2
    code = compile(source, name, "exec", dont_inherit=True, optimize=optimize)
    return importlib.util.MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
