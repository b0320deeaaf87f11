"""What a Python program calls. The command comes in the same way."""

from .entry import fit, read_table, suggest
from .model import Model
from .warning import LinregWarning

__all__ = ["LinregWarning", "Model", "fit", "read_table", "suggest"]
