"""The cost surface that descent walks on."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...arrays import Flags, Floats
from .. import textbook
from ..problem import Problem, Scaler
from .curvature import Curvature, curvature_of_rows, curvature_of_sums
from .sums import Sums


@dataclass(frozen=True, eq=False)
class Landscape:
    """Its parameters are the `active` entries of a full theta, scaled."""

    problem: Problem
    scaler: Scaler
    ridge: float
    active: Flags
    # None where there are too many terms for them to be worth forming.
    sums: Sums | None

    @classmethod
    def of(cls, problem: Problem, scaler: Scaler, ridge: float, kept: Flags | None) -> "Landscape":
        """`kept` marks the terms that are not redundant. None means that nobody has checked."""
        if kept is None:
            active = np.append(problem.intercept, np.ones(problem.columns, dtype=bool))
            return cls(problem, scaler, ridge, active, None)
        sums = Sums.of(problem, scaler, ridge, kept)
        return cls(problem, scaler, ridge, np.append(problem.intercept, kept), sums)

    @cached_property
    def size(self) -> int:
        return int(self.active.sum())

    @cached_property
    def lambdas(self) -> Floats:
        return np.append(0.0, np.full(self.problem.columns, self.ridge))[self.active]

    @cached_property
    def x(self) -> Floats:
        """The scaled rows. They take much memory, so they are made only when needed."""
        x = np.ones((self.problem.rows, self.size), order="F")
        shift, scale = self.scaler.shift, self.scaler.scale
        columns = np.flatnonzero(self.active[1:]).tolist()
        for position, j in enumerate(columns, start=self.problem.intercept):
            x[:, position] = (self.problem.x.column(j) - shift[j]) / scale[j]
        return x

    @cached_property
    def curvature(self) -> Curvature:
        if self.sums:
            return curvature_of_sums(self.sums.hessian)
        return curvature_of_rows(self.x, self.lambdas)

    def hessian_of(self, parameters: list[int]) -> Floats:
        """The curvature along a few parameters, with the others held still."""
        if self.sums:
            return self.sums.hessian[np.ix_(parameters, parameters)]
        columns = self.x[:, parameters]
        return (columns.T @ columns + np.diag(self.lambdas[parameters])) / self.problem.rows

    def gradient_on_rows(self, parameters: Floats) -> Floats:
        return textbook.gradient(self.x, self.problem.y, parameters, self.lambdas)

    def gradient(self, parameters: Floats) -> Floats:
        """By the cheaper way."""
        return self.sums.gradient(parameters) if self.sums else self.gradient_on_rows(parameters)

    def cost(self, parameters: Floats) -> float:
        return self.problem.cost(self.in_data_units(parameters), self.ridge * self.scaler.scale**2)

    def full(self, parameters: Floats) -> Floats:
        theta = np.zeros(len(self.active))
        theta[self.active] = parameters
        return theta

    def in_data_units(self, parameters: Floats) -> Floats:
        return self.scaler.to_data_units(self.full(parameters))
