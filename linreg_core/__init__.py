"""Linear regression on real files, by the normal equation or by gradient descent."""

from .api import LinregWarning, Model, fit, read_table, suggest
from .messages import LinregError
from .reading import Table
from .settings import Filter, Settings

__all__ = [
    "Filter",
    "LinregError",
    "LinregWarning",
    "Model",
    "Settings",
    "Table",
    "fit",
    "read_table",
    "suggest",
]
