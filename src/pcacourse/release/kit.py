"""The kit: a release in one file, with what a student needs to run it."""

import io
import re
import sys
from importlib import metadata, resources
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from pcacourse.course.digests import LIBRARIES
from pcacourse.course.errors import CourseError
from pcacourse.course.files import write_atomically
from pcacourse.course.paths import Assignment
from pcacourse.release.build import release_files
from pcacourse.release.one_file import with_packed_cell
from pcalab.packed import BEGIN
from pcalab.text import Language

# What the lessons import, and what students commonly add.
STUDENT_PACKAGES = {
    "ipykernel", "ipython", "ipywidgets", "jupyterlab", "matplotlib", "nbclient", "numpy",
    "pandas", "pillow", "scikit-learn", "scipy", "seaborn", "tqdm",
}  # fmt: skip
MAX_PACKED_MB = 10  # the notebook grows by a third more, and is saved and handed in whole
LANGUAGE_PACKS = {"uk": "jupyterlab-language-pack-uk-UA", "ru": "jupyterlab-language-pack-ru-RU"}

# The part of a guide that is about checks and hints, which only a notebook with pcalab has.
_ABOUT_PCALAB = re.compile(r"<!-- pcalab -->\n(.*?)<!-- /pcalab -->\n", re.DOTALL)


def write_kit(assignment: Assignment, target: Path) -> None:
    """Write a zip or a single notebook, as the target's name says."""
    build = {".zip": _zip_kit, ".ipynb": _notebook_kit}.get(target.suffix.lower())
    if build is None:
        name = assignment.name
        raise CourseError(f"A kit is a zip or a notebook. Give -o {name}.zip or {name}.ipynb.")
    if not target.parent.is_dir():
        raise CourseError(f"There is no folder {target.parent}. Make it, or choose another.")
    if target.is_dir():
        raise CourseError(f"{target} is a folder. Give -o the name of a file.")
    if build is _notebook_kit:
        _refuse_to_replace_work(assignment, target)
    write_atomically(target, build(assignment))


def _zip_kit(assignment: Assignment) -> bytes:
    released, language = release_files(assignment), assignment.settings.language
    with_pcalab = any(name.startswith("pcalab/") for name in released)
    ours = {"README.md": guide(language, with_pcalab), "environment.yml": environment(language)}
    # A file of either name that the assignment declares itself takes the place of ours.
    return _zipped({name: text.encode() for name, text in ours.items()} | released)


def _notebook_kit(assignment: Assignment) -> bytes:
    files, notebooks = release_files(assignment), assignment.notebooks()
    if len(notebooks) != 1:
        raise CourseError(
            f"{assignment.name} has {len(notebooks)} notebooks, so one file cannot hold it. "
            f"Give -o {assignment.name}.zip."
        )
    notebook = files.pop(notebooks[0].name)
    archive = _zipped(files)
    if len(archive) > MAX_PACKED_MB * 1e6:
        raise CourseError(
            f"The files of {assignment.name} take {len(archive) / 1e6:.1f} MB, and a notebook may "
            f"carry {MAX_PACKED_MB} MB. Give -o {assignment.name}.zip."
        )
    return with_packed_cell(notebook, archive, assignment.settings.language)


def _refuse_to_replace_work(assignment: Assignment, target: Path) -> None:
    """A slip in the name must not cost the course a notebook."""
    if target.resolve().is_relative_to(assignment.source.parent.resolve()):
        raise CourseError(f"{target} is among the source notebooks. Choose another folder.")
    if target.exists():
        text = target.read_text(encoding="utf-8", errors="replace")
        if BEGIN not in text or re.search(r'"execution_count": ?\d', text):
            raise CourseError(
                f"{target} exists, and is not an unused kit. Delete it, or choose another name."
            )


def guide(language: Language, with_pcalab: bool) -> str:
    file = resources.files(__package__) / "guides" / f"{language}.md"
    return _ABOUT_PCALAB.sub(r"\1" if with_pcalab else "", file.read_text(encoding="utf-8"))


def environment(language: Language) -> str:
    """With the grader's own Python and numerical libraries, so that checks give its verdict."""
    requirements = {
        re.split(r"[^\w-]", requirement)[0]: requirement
        for requirement in metadata.requires("pca-course") or []
    }
    requirements |= {name: f"{name}=={metadata.version(name)}" for name in LIBRARIES}
    packages = [requirements.get(name, name) for name in sorted(STUDENT_PACKAGES)]
    packages += filter(None, [LANGUAGE_PACKS.get(language)])
    lines = ["name: pca", "channels:", "  - conda-forge", "  - nodefaults", "dependencies:"]
    lines += ["  - python={}.{}".format(*sys.version_info), "  - pip"]
    # From PyPI, which has every version of these libraries. conda-forge may lack the grader's.
    lines += ["  - pip:", *(f"      - {package}" for package in packages)]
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
