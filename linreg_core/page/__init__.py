"""The bridge to the page, and one file of typed replies for each view. The page only draws."""
