"""The `linreg` command: its options, and its summary for people."""
