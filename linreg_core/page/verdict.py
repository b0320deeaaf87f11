"""How an asking price, a past price or an assessment stands to one house's value."""

from ..messages import amount, quoted
from ..reading import names
from ..valuing.comparing import assessment_words, gap_words, miss_words
from .plain import House
from .why import chosen_house, prediction_of, typed_price
from .workspace import Workspace


def verdict(
    work: Workspace, house: House, row: int | None, typed: str, concluded: float | None = None
) -> list[str]:
    """Of the list's price for a row, or else the typed one. `concluded` replaces the estimate."""
    model, chosen = work.model, chosen_house(work, house, row)
    other = work.compared if chosen and row is not None else None
    if not chosen or not (other or typed.strip()):
        return []
    price = float(other.prices[row]) if other else typed_price(work, typed)
    prediction = prediction_of(work, chosen, row)
    if not price > 0:
        return [] if other else [f"{quoted(typed)} is not a price."]
    if not (value := concluded or prediction["value"] or 0) > 0:
        return []
    held_out = None if concluded else work.held_out
    miss = held_out.errors().median_share if held_out else None
    words = gap_words(price, value, "this value" if concluded else "the estimate")
    if not concluded:
        words += miss_words(price, prediction, miss, model.options.confidence)
    # A price goes by its column's name, so none is called what it is not.
    shown = amount(price, model.currency, 9)
    as_price = f"{other.name}, {shown}, {words}." if other else f"{shown} {words}."
    may_be_assessed = not other or names.says(other.name, "assessment")
    as_assessment = assessment_words(model, chosen, price, value, miss) if may_be_assessed else ""
    if not as_assessment:
        return [as_price]
    return [f"{other.name} is {shown}." if other else f"As a price, {as_price}", as_assessment]
