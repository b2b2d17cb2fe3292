"""The kit: a release in one zip, with what a student needs to run it on their own computer."""

import io
import re
from importlib import metadata, resources
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from pcacourse.course.paths import Assignment
from pcacourse.course.errors import CourseError
from pcacourse.course.files import write_atomically
from pcacourse.release.build import release_files
from pcalab.text import Language

# What the lessons import, and what students commonly add. pyproject.toml gives the versions.
STUDENT_PACKAGES = {
    "ipykernel", "ipython", "jupyterlab", "matplotlib", "nbclient", "numpy", "pandas",
    "scikit-learn", "scipy", "seaborn", "tqdm",
}  # fmt: skip
LANGUAGE_PACKS = {"uk": "jupyterlab-language-pack-uk-UA", "ru": "jupyterlab-language-pack-ru-RU"}

# The part of a guide that is about checks and hints, which only a notebook with pcalab has.
_ABOUT_PCALAB = re.compile(r"<!-- pcalab -->\n(.*?)<!-- /pcalab -->\n", re.DOTALL)


def write_kit(assignment: Assignment, target: Path) -> None:
    if target.suffix.lower() != ".zip":
        raise CourseError(f"A kit is a zip. Give -o a name such as {assignment.name}.zip.")
    if not target.parent.is_dir():
        raise CourseError(f"There is no folder {target.parent}. Make it, or choose another.")
    released, language = release_files(assignment), assignment.settings.language
    with_pcalab = any(name.startswith("pcalab/") for name in released)
    ours = {"README.md": guide(language, with_pcalab), "environment.yml": environment(language)}
    # A file of either name that the assignment declares itself takes the place of ours.
    files = {name: text.encode() for name, text in ours.items()} | released
    write_atomically(target, _zipped(files))


def guide(language: Language, with_pcalab: bool) -> str:
    file = resources.files(__package__) / "guides" / f"{language}.md"
    return _ABOUT_PCALAB.sub(r"\1" if with_pcalab else "", file.read_text(encoding="utf-8"))


def environment(language: Language) -> str:
    course = metadata.metadata("pca-course")
    packages = [
        requirement
        for requirement in course.get_all("Requires-Dist", [])
        if re.split(r"[^\w-]", requirement)[0] in STUDENT_PACKAGES
    ]
    lines = ["name: pca", "channels:", "  - conda-forge", "  - nodefaults", "dependencies:"]
    lines += [f"  - {package}" for package in [f"python{course['Requires-Python']}", *packages]]
    if pack := LANGUAGE_PACKS.get(language):  # published on PyPI only
        lines += ["  - pip", "  - pip:", f"      - {pack}"]
    return "\n".join(lines) + "\n"


def _zipped(files: dict[str, bytes]) -> bytes:
    """With no top folder, which Windows and macOS add themselves, and Colab is better without."""
    buffer = io.BytesIO()
    with ZipFile(buffer, "w") as archive:
        for name in sorted(files):
            entry = ZipInfo(name)  # with a fixed date, so the same course gives the same bytes
            entry.create_system, entry.external_attr = 3, 0o100644 << 16  # Unix; a plain file
            archive.writestr(entry, files[name], ZIP_DEFLATED)
    return buffer.getvalue()
