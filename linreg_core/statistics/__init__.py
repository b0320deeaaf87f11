"""Short functions of one fit. Nothing here refits, or knows a column's name."""
