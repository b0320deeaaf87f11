"""All the guessing. `judge` does it once, and `choose` obeys that and the user to make a Spec."""
