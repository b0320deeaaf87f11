"""Cold starts, beside stock Pyodide and micropip as far as `import numpy`."""

import gzip
import threading
import time
from functools import cache

from tests.benchmarks.harness import THETA_SHOWN, measure, paired, quiet_page
from tests.made_up import CLEAN
from web.tooling.environment import ROOT

_PIECE = 1 << 15


def _throttled(bits_a_second):
    """One line, shared by all requests. Like a real host, it sends text and wasm gzipped."""
    line, free_at = threading.Lock(), [0.0]

    @cache
    def content(path):
        file = ROOT / path[1:] / "index.html" if path.endswith("/") else ROOT / path[1:]
        is_packed = file.suffix in (".bin", ".whl", ".zip")
        return (
            file.read_bytes() if is_packed else gzip.compress(file.read_bytes(), 6),
            is_packed,
            file,
        )

    def send(handler):
        body, is_packed, file = content(handler.path)
        handler.send_response(200)
        handler.send_header("Content-Type", handler.guess_type(str(file)))
        handler.send_header("Content-Length", len(body))
        if not is_packed:
            handler.send_header("Content-Encoding", "gzip")
        handler.end_headers()
        for at in range(0, len(body), _PIECE):
            piece = body[at : at + _PIECE]
            with line:
                free_at[0] = due = (
                    max(free_at[0], time.monotonic() - 0.01) + 8 * len(piece) / bits_a_second
                )
            time.sleep(max(due - time.monotonic(), 0))
            handler.wfile.write(piece)
        return True

    return lambda handler: "favicon" not in handler.path and send(handler)


def _ours(browser, server):
    """Milliseconds to the sample's theta, and to that of rows pasted at once; and the bytes."""
    page = quiet_page(browser)
    server.requests.clear()
    page.goto(server.url + "dist/site/", wait_until="commit")
    sample = page.evaluate(THETA_SHOWN, "sqft")
    # Not `fill`, whose own script would take the processor from the start being timed.
    page.evaluate("document.querySelector('textarea').select()")
    page.keyboard.insert_text(CLEAN)
    pasted = page.evaluate(THETA_SHOWN, "bedrooms")
    paths = [ROOT / path[1:] for path in server.requests]
    page.close()
    return (
        sample,
        pasted,
        sum((p / "index.html" if p.is_dir() else p).stat().st_size for p in paths),
    )


def start(browser, server):
    for where, interfere, pairs in (("loopback", None, 5), ("10 Mbit/s", _throttled(10e6), 3)):
        server.interfere = interfere or (lambda handler: False)
        runs = [(measure(browser, server, "stock"), *_ours(browser, server)) for _ in range(pairs)]
        stock, sample, pasted, sizes = zip(*runs, strict=True)
        for what, times, target in (
            ("Sample's theta", sample, 0.1),
            ("Pasted rows' theta", pasted, 0.5),
        ):
            ratio, detail = paired(times, stock)
            yield f"{what} ÷ stock start, {where}", ratio, f"≤ {target}", detail
    server.interfere = lambda handler: False
    yield (
        "Download before that, with no help from the host",
        f"{sizes[0] / 1e6:.2f} MB",
        "≤ 6.5",
        "",
    )
    yield "Offline copy", f"{(ROOT / 'dist/linreg.html').stat().st_size / 1e6:.1f} MB", "≤ 16", ""
