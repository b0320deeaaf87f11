"""The table's other amounts for the same house: an assessment, and what the seller paid back."""

from ..choosing.choice import Choice
from ..reading import Column, names


def is_whole_price(choice: Choice) -> bool:
    """Other amounts neither add to a rate, a log or a computed target, nor compare with one."""
    target = choice.target
    return not (target.inputs or names.is_rate(target.name) or choice.subject.is_in_logs)


def valuations(choice: Choice) -> list[Column]:
    """Those that were left out as another price and are no asking price, the likeliest first."""
    if not is_whole_price(choice):
        return []
    found = [
        choice.table[name]
        for name, reason in choice.reasons.items()
        if reason.code in ("named_price", "valuation") and not names.says(name, "asking")
    ]
    return sorted(found, key=lambda column: not names.says(column.name, "assessment"))


def assessment(choice: Choice) -> Column | None:
    return next((c for c in valuations(choice) if names.says(c.name, "assessment")), None)


def concessions(choice: Choice) -> Column | None:
    if not is_whole_price(choice):
        return None
    numbers = (c for c in choice.table.columns if c.role == "number" and c is not choice.target)
    return next(
        (c for c in numbers if names.says(c.name, "concession") and not c.is_zero_or_one), None
    )


def are_asking_prices(choice: Choice) -> bool:
    return choice.judgement.few_sold is not None or names.says(choice.target.name, "asking")
