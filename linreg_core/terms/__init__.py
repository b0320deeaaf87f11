"""From a table and a Spec to terms. Nothing outside this folder asks what kind a block is."""

from .block import Block, Columns, Feature, Step, Term
from .dataset import Dataset, prepared
from .design import Design

__all__ = [
    "Block",
    "Columns",
    "Dataset",
    "Design",
    "Feature",
    "Step",
    "Term",
    "prepared",
]
