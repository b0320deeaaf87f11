"""Bytes to records: one reader for each format."""
