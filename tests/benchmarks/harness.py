"""Runs one task of harness.js in a page of its own, and watches the product's page."""

from statistics import median

from web.tooling.environment import CACHE

# Resolves to the page's clock after the first frame that shows theta for a feature of this name.
THETA_SHOWN = """word => new Promise((resolve, reject) => {
    const observer = new MutationObserver(look)
    function look() {
        const alert = document.querySelector('[role=alert]')
        if (alert) reject(new Error(alert.textContent))
        const table = document.querySelector('table[aria-label=Coefficients]')
        if (!table?.textContent.includes(word)) return
        observer.disconnect()
        requestAnimationFrame(() => setTimeout(() => resolve(performance.now())))
    }
    observer.observe(document, { childList: true, characterData: true, subtree: true })
    look()
})"""


def _wheels(*folders):
    return [f"/.cache/{f}/{path.name}" for f in folders for path in (CACHE / f).glob("*.whl")]


def quiet_page(browser):
    """A new window loads parts of Chromium's own interface, which would be timed with the page."""
    page = browser.new_page(service_workers="block")
    page.wait_for_timeout(1000)
    return page


def measure(browser, server, task, /, **arguments):
    page = quiet_page(browser)
    page.goto(server.url + "tests/benchmarks/harness.html")
    arguments["wheels"] = _wheels("wheels") if task == "stock" else _wheels("runtime", "core")
    result = page.evaluate("([task, given]) => window.measure(task, given)", [task, arguments])
    page.close()
    return result


def paired(above, below):
    """The median ratio, taken pair by pair since the speed of a shared machine drifts."""
    ratios = [a / b for a, b in zip(above, below, strict=True)]
    times = f"{median(above):,.0f} ms ÷ {median(below):,.0f} ms"
    return f"{median(ratios):.2f}", f"{times}; pairs from {min(ratios):.2f} to {max(ratios):.2f}"
