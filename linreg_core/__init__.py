"""Linear regression on real files, by the normal equation or by gradient descent."""

from .fitting.model import Model, fit
from .messages import LinregError
from .reading import Table, read_table
from .settings import Filter, Settings

__all__ = ["Filter", "LinregError", "Model", "Settings", "Table", "fit", "read_table"]
