"""What the native tests, the browser tests and the benchmarks share."""

import os
import re
import ssl
import threading
from functools import partial
from http.server import ThreadingHTTPServer
from pathlib import Path

import numpy as np
import pytest
import trustme

from web.tooling.server import Handler

ROOT = Path(__file__).parents[1]
REFERENCE = os.environ.get("LINREG_REFERENCE_DATA")
NIST = ["Norris", "Pontius", "NoInt1", "NoInt2", "Filip", "Longley"]
NIST += [f"Wampler{n}" for n in range(1, 6)]


def reference(name):
    if not REFERENCE:
        pytest.skip("LINREG_REFERENCE_DATA does not name the folder of public reference data")
    return Path(REFERENCE) / name


def nist(name):
    """The rows as text with the target last, the model's settings, theta and standard errors."""
    lines = reference(f"nist/{name}.dat").read_text("utf-8").splitlines()
    certified = [line.split()[1:3] for line in lines[:60] if re.match(r"\s*B\d+ ", line)]
    theta, se = np.array(certified, dtype=float).T
    rows = [line.split() for line in lines[60:] if line.strip()]
    intercept = not name.startswith("NoInt")
    degree = len(theta) - 1 if intercept and len(rows[0]) == 2 else 1
    text = "\n".join(" ".join([*row[1:], row[0]]) for row in rows)
    return text, {"target": "y", "degree": degree, "intercept": intercept}, theta, se


def correct_digits(found, certified):
    return -np.log10(np.max(np.abs(np.array(found) / certified - 1)) + 1e-15)


def every_fifth_held_out(name):
    header, *rows = reference(name).read_text("utf-8").splitlines()
    training = [row for index, row in enumerate(rows) if index % 5 != 4]
    return "\n".join([header, *training]), "\n".join([header, *rows[4::5]])


def launch_chromium(playwright):
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
    # The test server signs its own certificate, and a service worker accepts no lesser exemption.
    options = [*quiet, "--ignore-certificate-errors"]
    return playwright.chromium.launch(
        executable_path=os.environ.get("LINREG_CHROMIUM"), args=options
    )


class Server(ThreadingHTTPServer):
    """HTTPS on loopback, as deployed. `interfere(handler)` may answer first, by returning True."""

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), partial(_Handler, directory=str(folder)))
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        trustme.CA().issue_cert("127.0.0.1").configure_cert(context)
        self.socket = context.wrap_socket(
            self.socket, server_side=True, do_handshake_on_connect=False
        )
        self.url = f"https://127.0.0.1:{self.server_port}/"
        self.requests = []
        self.interfere = lambda handler: False
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def stop(self):
        self.shutdown()
        self.server_close()

    def handle_error(self, request, client_address):
        """Browsers hang up on downloads that they no longer want."""


class _Handler(Handler):
    def do_GET(self):
        self.server.requests.append(self.path)
        if not self.server.interfere(self):
            super().do_GET()
