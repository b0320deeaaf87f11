"""python3 build.py bench [NAME]...: ratios, measured within one run."""

import sys

from playwright.sync_api import sync_playwright

from tests import support
from tests.benchmarks.accuracy import accuracy
from tests.benchmarks.actions import actions
from tests.benchmarks.files import file, size
from tests.benchmarks.frames import frame
from tests.benchmarks.start import start
from tests.benchmarks.valuation import valuation
from tests.benchmarks.wide import wide
from web.tooling.environment import ROOT

BENCHMARKS = {
    each.__name__: each for each in (start, file, size, wide, actions, frame, accuracy, valuation)
}
NEED_PUBLIC_DATA = ("file", "size", "actions", "frame", "accuracy", "valuation")


def main(names):
    server = support.Server(ROOT)
    with sync_playwright() as playwright:
        browser = support.launch_chromium(playwright)
        print(f"Chromium {browser.version}\n{'Measure':<52}{'Result':>10}  {'Target':<9}Detail")
        for name in names or BENCHMARKS:
            if name in NEED_PUBLIC_DATA and not support.REFERENCE:
                print(f"{name}: skipped, because LINREG_REFERENCE_DATA is not set")
                continue
            for measure, result, target, detail in BENCHMARKS[name](browser, server):
                print(f"{measure:<52}{result:>10}  {target:<9}{detail}", flush=True)


main(sys.argv[1:])
