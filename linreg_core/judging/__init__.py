"""All the guessing. What it decides is a Judgement, which `choosing` then obeys."""
