"""From made-up numbers in memory to theta, beside each peer's quickest ways."""

from tests.benchmarks.harness import measure

SHAPES = [(100_000, 20), (1_000_000, 10), (20_000, 100)]
PEERS = ["webR crossprod", "webR .lm.fit", "webR summary(lm())", "NumPy", "mathjs", "ml-regression"]


def fit(browser, server):
    for rows, columns in SHAPES:
        shape = {"rows": rows, "columns": columns}
        ours = measure(browser, server, "linreg", **shape)
        peers = {name: measure(browser, server, name, **shape) for name in PEERS}
        for name, peer in peers.items():
            assert abs(peer["slope"] / ours["slope"] - 1) < 1e-6, f"{name} fitted something else"
        for when, target in (("warm", "≥ 1"), ("first", "")):
            times = "; ".join(f"{name} {peer[when]:,.0f}" for name, peer in peers.items())
            ratio = min(peer[when] for peer in peers.values()) / ours[when]
            label = f"Fastest peer ÷ {when} fit, {rows:,} × {columns}"
            yield label, f"{ratio:.2f}", target, f"{ours[when]:,.0f} ms; {times}"
        yield "  The page's whole call, with its reply", f"{ours['page']:,.0f} ms", "", ""
        detail = f"a step on the rows takes {ours['stepOnRows']:.1f} ms"
        yield (
            "  1,500 descent steps on sums ÷ the fit",
            f"{ours['descent'] / ours['warm']:.2f}",
            "≤ 2" if rows == 1_000_000 else "",
            detail,
        )
