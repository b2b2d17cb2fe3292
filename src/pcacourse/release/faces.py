"""Switch between the course's crop of the faces and scikit-learn's."""

import io
from pathlib import Path

import numpy as np
from sklearn.datasets import fetch_olivetti_faces

from pcacourse.course.errors import CourseError
from pcalab.datasets import FACES_FILE

PUT_ASIDE = "olivetti_faces_course.npz"  # exists only while the other edition is in use

Changes = dict[Path, bytes | None]  # a file's new content, or None to delete it


def to_scikit_learn(data: Path) -> Changes:
    try:
        faces = fetch_olivetti_faces()
    except OSError as error:
        raise CourseError(
            f"scikit-learn could not fetch its faces: {error}. Try again later, or set "
            "SCIKIT_LEARN_DATA to a cache that has them. Nothing was changed."
        ) from None
    grey_step = np.diff(np.unique(faces.images)).min()  # it scales whole grey levels to [0, 1]
    images, archive = np.rint(faces.images / grey_step).astype(np.uint8), io.BytesIO()
    np.savez_compressed(archive, images=images, person=faces.target)
    changes: Changes = {}
    if not (data / PUT_ASIDE).exists():
        changes[data / PUT_ASIDE] = (data / FACES_FILE).read_bytes()
    return changes | {data / FACES_FILE: archive.getvalue()}


def to_course(data: Path) -> Changes:
    if not (data / PUT_ASIDE).exists():
        return {}
    return {data / FACES_FILE: (data / PUT_ASIDE).read_bytes(), data / PUT_ASIDE: None}
