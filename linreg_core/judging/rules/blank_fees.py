"""A blank concession or fee is none."""

from collections.abc import Iterator

from ...reading import names
from ...spec import Cleaning
from ..case import Case
from ..reason import Reason
from ..verdicts import Clean


def blank_fees(case: Case) -> Iterator[Clean]:
    for column in case.columns("number"):
        is_asked = column.name in case.settings.zero_blanks
        # A file that writes 0 for none means something else by a blank.
        is_fee = column.has_gaps and names.says(column.name, "fee") and 0 not in column.values
        if is_asked or (is_fee and case.is_judged(column) and not column.inputs):
            reason = Reason.of("blank_is_zero", column=column.name)
            yield Clean(column.name, Cleaning(is_blank_zero=True), reason)
