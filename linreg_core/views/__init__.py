"""The plain data behind each view of the page. The page draws it and computes nothing."""
