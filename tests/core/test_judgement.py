"""Made-up files whose default model needs judgement. Each stands for a kind of real export."""

import json

import pytest

from linreg_core import LinregError
from linreg_core.valuing.listings import read_listings
from tests.made_up import INPUTS, fitted

CASES = json.loads((INPUTS / "judgement/expected.json").read_text("utf-8"))
# Where a question or a message also passes: the words that name the true cause, and the answer.
MESSAGES = {
    "extra_column_from_row_11.csv": "From line 12 on, rows have 4 cells, but the header has 3",
    "built_two_digit_years.csv": "two-digit years that span a century",
}
ANSWERS = {
    "year_first_two_digits.csv": {"date_order": "ymd"},
    "two_currencies.xlsx": {"units": {"price": "€"}},
}
# What a file holds, where its case allows a refusal or rests on cells that it lacks.
READ = {
    "area_inside_heading.csv": {"target": "price", "theta": {"floor area": 3272}},
    "two_currencies.xlsx": {"rows_used": 30},
    "records_on_two_lines.txt": {"rows_used": 30, "target": "y", "uses": ["x1", "x2", "x3", "x4"]},
    "two_values_in_a_cell.xlsx": {"target": "price", "uses": ["area"]},
}


@pytest.mark.parametrize("name", sorted(CASES.keys() - MESSAGES.keys()))
def test_the_default_model(name):
    case, path = CASES[name] | READ.get(name, {}), INPUTS / "judgement" / name
    if name in ANSWERS:
        with pytest.raises(LinregError) as asked:
            fitted(path)
        assert ANSWERS[name] in [fix.change for fix in asked.value.notice.fixes]
    model = fitted(path, **ANSWERS.get(name, {}))
    roles = {column.name: column.role for column in model.design.columns}
    theta = dict(zip(model.names, model.theta, strict=True))
    found = {
        "target": model.design.target.name,
        "rows_used": model.rows_used,
        "target_mean": pytest.approx(model.design.target.values[model.rows].mean(), abs=1),
        "uses": [column for column in case.get("uses", []) if column in roles],
        "never": [column for column in case.get("never", []) if column not in roles],
        "categories": [c for c in case.get("categories", []) if roles.get(c) == "category"],
        "theta": pytest.approx({term: theta.get(term) for term in case.get("theta", {})}, rel=0.09),
        "guess": "target_guessed" in [notice.code for notice in model.notices],
    }
    expected = {key: case[key] for key in found if key in case}
    assert expected
    assert {key: found[key] for key in expected} == expected
    if case.get("values_every_row"):
        assert (model.predict(read_listings(model.design, path)) > 0).all()
    if "most_terms" in case:
        assert len(model.names) <= case["most_terms"]
    assert len(model.notices) <= case.get("most_notices", 8)


@pytest.mark.parametrize("name", MESSAGES)
def test_a_file_that_cannot_be_read_gets_its_true_cause(name):
    with pytest.raises(LinregError, match=MESSAGES[name]) as refused:
        fitted(INPUTS / "judgement" / name)
    assert "Commas" not in str(refused.value)
