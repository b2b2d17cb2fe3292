"""The figures of the practice. They draw what they are given, in the lesson's language."""

from pcalab.figures.practice.board import correlations, two_components, two_tails
from pcalab.figures.practice.components import first_axes, price_units, scree, weights
from pcalab.figures.practice.leak import leakage_gaps, shrink_sample
from pcalab.figures.practice.plane import (
    against_regression,
    projections,
    turn_axis,
    variance_by_direction,
)

__all__ = [
    "against_regression",
    "correlations",
    "first_axes",
    "leakage_gaps",
    "price_units",
    "projections",
    "scree",
    "shrink_sample",
    "turn_axis",
    "two_components",
    "two_tails",
    "variance_by_direction",
    "weights",
]
