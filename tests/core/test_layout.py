import pytest

from linreg_core import LinregError, limits, read_table
from tests.made_up import CLEAN, EXPECTED, INPUTS, THETA, fitted, notice, refusal, written

BODY = CLEAN.split("\n", 1)[1]


@pytest.mark.parametrize("name", EXPECTED["same_theta"])
def test_every_saved_form_gives_the_same_theta(name):
    model = fitted(INPUTS / name)
    assert (model.theta, model.rows_used) == (THETA, EXPECTED["rows_used"])


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("header_only.csv", "no data rows"),
        ("one_row.csv", "At least 3 rows are needed"),
        ("prose.txt", "No table of numbers"),
        ("mixed_units.csv", '"area" mixes units: sqft and m²'),
        ("comma_twice.csv", "Line 2 has 4 cells, but the header has 3"),
    ],
)
def test_refusals_name_the_cause(name, words):
    assert words in refusal(INPUTS / name).message


LAYOUTS = {
    "bars": CLEAN.replace(",", "|"),
    "markdown": written(
        "| area | beds | price |\n|---|---|---|", lambda a, b, p, i: f"| {a} | {b} | {p} |"
    ),
    "names with spaces, aligned": written(
        "living area   bed rooms   sale price", lambda a, b, p, i: f"{a:>11}   {b:>9}   {p:>10}"
    ),
    "trailing separators": CLEAN.replace("\n", ",\n"),
    "trailing separators on rows only": "area,beds,price\n" + BODY.replace("\n", ",\n"),
    "empty margin": written(",area,beds,price", lambda a, b, p, i: f",{a},{b},{p}"),
    "blank lines": "\n\n" + CLEAN.replace("\n", "\n\n"),
    "comments": "# exported 2025-01-05\n# 14 rows\n" + CLEAN + "# end\n",
    "commented header": "# area beds price\n" + BODY.replace(",", " "),
    "title holding a number": "Year,2025,\nRows,14\n\n" + CLEAN,
    "units under the header": "area,beds,price\nsqft,count,USD\n" + BODY,
    "groups above the header": "House,,Sale\n" + CLEAN,
    "header repeated": CLEAN.replace("\n1625", "\n" + CLEAN.split("\n")[0] + "\n1625"),
    "footnote": CLEAN + "Source: county records, 2025\n",
    "summary rows": CLEAN + "Total,40,6370100\nAverage,3,455007\n",
    "unlabelled total": CLEAN + ",,6370100\n",
    "total under a name column": written(
        "street,area,beds,price", lambda a, b, p, i: f"Elm {i} Rd,{a},{b},{p}"
    )
    + "Total,25000,44,6370100\n",
    "repeated and blank names": "size,size,\n" + BODY,
    "numbered header": "0,1,2\n" + BODY,
    "quoted separators": written(
        "area,beds,price,note", lambda a, b, p, i: f'{a},{b},{p},"a, b; ""c"" {i}"'
    ),
    "omitted last text cell": written(
        "area,beds,price,note", lambda a, b, p, i: f"{a},{b},{p}" + (f",note {i}" if i != 3 else "")
    ),
    "unquoted R row names": written("area,beds,price", lambda a, b, p, i: f"h{i},{a},{b},{p}"),
    "one very long cell": written(
        "area,beds,price,note",
        lambda a, b, p, i: f"{a},{b},{p},{'word ' * (40_000 if i == 3 else 6 + i)}",
    ),
    "a web page": "<table><tr><th>area<th>beds<th>price"
    + written("", lambda a, b, p, i: f"<tr><td><b>{a:,}</b></td><td>{b}</td><td>&#36;{p}</td>"),
    "end-of-file mark": CLEAN + "\x1a",
    "everything at once": "sep=;\r\nVerkäufe;;\r\n\r\n"
    + written("Fläche;Zimmer;Preis", lambda a, b, p, i: f'{a:,} m²;{b};"{p:,}|00 €"')
    .replace(",", ".")
    .replace("|", ",")
    + "Summe;;6.370.100,00 €\r\n",
}


@pytest.mark.parametrize("kind", LAYOUTS)
def test_layouts(kind):
    model = fitted(LAYOUTS[kind])
    assert (model.theta, model.rows_used) == (THETA, 14)


@pytest.mark.parametrize(
    ("encoding", "name", "money"),
    [
        ("utf_8", "Größe", "₹{}"),
        ("utf_8", "area", "€{}"),
        ("utf_8_sig", "área", "{}"),
        ("utf_16", "площадь", "{}₽"),
        ("cp1252", "Größe", "€{}"),
        ("cp1252", "area", "{} €"),
        ("cp1252", "m²", "£{}"),
        ("cp1251", "площадь", "{} руб."),
        ("gb18030", "建筑面积", "{}元"),
        ("cp932", "専有面積", "{}円"),
        ("cp949", "전용면적", "{}"),
        ("cp1250", "powierzchnia użytkowa", "{} zł"),
        ("cp1254", "Kullanım alanı", "{} TL"),
    ],
)
def test_encodings(encoding, name, money):
    text = written(f"{name};beds;price", lambda a, b, p, i: f"{a};{b};{money.format(p)}")
    model = fitted(text.encode(encoding))
    assert (model.names[1], model.theta) == (name, THETA)


@pytest.mark.parametrize(("encoding", "name"), [("cp1253", "εμβαδόν"), ("koi8_r", "площадь")])
def test_other_encodings_by_setting(encoding, name):
    data = f"{name},beds,price\n{BODY}".encode(encoding)
    assert fitted(data, encoding=encoding).names[1] == name


@pytest.mark.parametrize("text", ["", " \n\n", b""])
def test_empty_input(text):
    assert refusal(text).code == "empty"


@pytest.mark.parametrize("line", [3, 13])
def test_an_unclosed_quote_is_located(line):
    lines = CLEAN.splitlines()
    lines[line - 1] = '"' + lines[line - 1]
    assert f"Line {line} opens a quote" in refusal("\n".join(lines)).message


def test_split_thousands_without_a_header_are_refused():
    assert (
        "Commas inside numbers"
        in refusal(written("", lambda a, b, p, i: f"{a},{b},{p % 10**6:,}")).message
    )


@pytest.mark.parametrize("row", ["3,500000", "1,800,3,500000"])
def test_a_row_of_the_wrong_width_is_reported_and_not_fitted(row):
    model = fitted(CLEAN + row)
    assert model.theta == THETA
    assert "Line 16 has" in notice(model, "ragged").message


@pytest.mark.parametrize(
    "card",
    [
        "{i} Elm St ${p:,} {b} bd {a:,} sqft",
        "{i} Elm St, Quay\n${p:,}\n{b} beds · {a} sq ft · $212/sqft",
        "${p:,}\n{b} bds | {a:,} sqft | 9,000 sqft lot\n{i} Elm St\nOpen house\n",
        "Ulmenweg {i} {b} Zimmer {a} m² {p} €",
    ],
)
def test_listings_as_people_copy_them(card):
    model = fitted(written("", lambda a, b, p, i: card.format(a=a, b=b, p=p, i=i + 100)))
    assert (model.design.target.name, model.theta[[0, 2, 1]]) == ("price", THETA)
    assert "103" in model.table["listing"].texts([3])[0]


@pytest.mark.parametrize("row", ["1800;3;400000", "1800 3 400000", "1800\t3\t400000"])
def test_a_row_with_another_separator_is_an_error(row):
    found = notice(fitted(CLEAN + row), "ragged")
    assert (found.level, "between its cells" in found.message) == ("error", True)


def test_line_numbers_count_the_breaks_inside_cells():
    table = read_table('note,x,y\n"a\nb",1,2\n\nc,2,3\n')
    assert (table.lines.tolist(), table.other_lines) == ([2, 5], [(4, "empty")])


@pytest.mark.parametrize(("limit", "size"), [("ROWS", 10), ("CELLS", 30), ("FILE_BYTES", 100)])
def test_limits_are_refused(monkeypatch, limit, size):
    monkeypatch.setattr(limits, limit, size)
    with pytest.raises(LinregError, match="over the limit of"):
        read_table(CLEAN)


def test_a_damaged_workbook_gets_a_message():
    assert "damaged" in refusal((INPUTS / "workbook.xlsx").read_bytes()[:3000]).message
