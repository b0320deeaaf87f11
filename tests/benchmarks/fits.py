"""From made-up numbers in memory to theta, beside each peer's quickest ways."""

from statistics import median

from tests.benchmarks.harness import measure, paired

SHAPES = [(100_000, 20), (1_000_000, 10), (20_000, 100)]
# These can be the fastest, so they take turns with ours. The others are timed once.
RIVALS = ["webR crossprod", "NumPy"]
OTHERS = ["webR .lm.fit", "webR summary(lm())", "mathjs", "ml-regression"]
ROUNDS = 3
OTHER_WORK_ROUNDS = 3


def fit(browser, server):
    for rows, columns in SHAPES:
        size, shape = {"rows": rows, "columns": columns}, f"{rows:,} × {columns}"
        runs = {name: [] for name in ["linreg", *RIVALS, *OTHERS]}
        for name in ["linreg", *RIVALS] * ROUNDS + OTHERS:
            runs[name].append(measure(browser, server, name, **size))
        yield from _against_peers(runs, shape)
        task = "linreg's other work"
        others = [measure(browser, server, task, **size) for _ in range(OTHER_WORK_ROUNDS)]
        yield from _other_work(others, "≤ 2" if rows == 1_000_000 else "")


def _against_peers(runs, shape):
    def times(name, what):
        return [run[what] for run in runs[name]]

    for name in RIVALS + OTHERS:
        gap = runs[name][0]["slope"] / runs["linreg"][0]["slope"] - 1
        assert abs(gap) < 1e-6, f"{name} fitted something else"
    for when in ("warm", "first"):
        medians = {name: median(times(name, when)) for name in runs}
        fastest = min(RIVALS + OTHERS, key=medians.get)
        peer = times(fastest, when) if fastest in RIVALS else [medians[fastest]] * ROUNDS
        ratio, detail = paired(peer, times("linreg", when))
        yield f"Fastest peer ÷ {when} fit, {shape}", ratio, "", f"{fastest}: {detail}"
        yield "", "", "", "; ".join(f"{name} {ms:,.0f}" for name, ms in medians.items())


def _other_work(runs, descent_target):
    def times(what):
        return [run[what] for run in runs]

    page, step = (median(times(what)) for what in ("page", "stepOnRows"))
    yield "  The page's whole call, with its reply", f"{page:,.0f} ms", "", ""
    ratio, _ = paired(times("descent"), times("warm"))
    detail = f"a step on the rows takes {step:.1f} ms"
    yield "  1,500 descent steps on sums ÷ the fit", ratio, descent_target, detail
