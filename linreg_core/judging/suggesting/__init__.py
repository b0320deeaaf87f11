"""A better model, found on some rows and judged on others."""

from .search import Suggestion, suggest

__all__ = ["Suggestion", "suggest"]
