"""Checks of a student's own work: a typed theta, and the functions of the assignment."""
