"""How a model does on rows that it has not seen: its error, its ranges and its curves."""
