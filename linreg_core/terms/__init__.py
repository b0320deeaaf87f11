"""From columns to terms. Nothing outside this folder asks what kind a block is."""

from .block import Block, Feature, Houses, Term
from .design import Design

__all__ = ["Block", "Design", "Feature", "Houses", "Term"]
