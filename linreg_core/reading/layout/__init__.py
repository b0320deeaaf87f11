"""Records to a grid: the header, notes, totals and ragged rows."""
