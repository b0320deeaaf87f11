"""A model in words and figures: its effects, its notices, the script and the exports."""
