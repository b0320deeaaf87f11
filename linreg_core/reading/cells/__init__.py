"""Cells to values: numbers, dates, units and levels."""
