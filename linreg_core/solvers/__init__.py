"""Float arrays in, theta out. Nothing here knows a column's name."""
