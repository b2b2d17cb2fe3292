"""The figures of `assignment.ipynb`."""

from pcalab.figures.assignment.clouds import (
    cluster_histograms,
    clusters,
    cos2_geometry,
    crossing,
    generative_model,
    projection,
    spiral,
    true_and_estimated,
)
from pcalab.figures.assignment.faces import (
    compression,
    denoising,
    eigenfaces,
    face_row,
    face_versions,
)
from pcalab.figures.assignment.results import chosen_faces, cv_curve, iris_groups, variance_gap
from pcalab.figures.assignment.tables import accuracy_curves, iris_components, wine_biplot
from pcalab.figures.practice import turn_axis

__all__ = [
    "accuracy_curves",
    "chosen_faces",
    "cluster_histograms",
    "clusters",
    "compression",
    "cos2_geometry",
    "crossing",
    "cv_curve",
    "denoising",
    "eigenfaces",
    "face_row",
    "face_versions",
    "generative_model",
    "iris_components",
    "iris_groups",
    "projection",
    "spiral",
    "true_and_estimated",
    "turn_axis",
    "variance_gap",
    "wine_biplot",
]
