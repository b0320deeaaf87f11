"""Which target, features and rows a fit uses, and why the others stay out."""
