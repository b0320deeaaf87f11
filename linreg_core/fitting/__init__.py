"""From a choice of columns and rows to a Model, and all that needs refitting."""
