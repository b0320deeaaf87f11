"""Files of houses to value, and their values with intervals, flags and reasons."""
