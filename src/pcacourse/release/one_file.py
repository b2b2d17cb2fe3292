"""A kit in one notebook, whose first cell carries the other files and unpacks them."""

import base64
import json
from string import Template

from pcacourse.course.notebooks import Cell, to_bytes
from pcalab.packed import BEGIN, END
from pcalab.text import Language, Text

LINE = 4000  # characters: editors are slow with longer lines, and with many more of them

TITLE = Text(
    "Run this cell first",
    "Спершу виконай цю комірку",
    "Сначала выполните эту ячейку",
)
READY = Text("The lesson's files are ready.", "Файли заняття готові.", "Файлы занятия готовы.")
KEPT = Text(
    "{0} differed from the lesson's file, and is kept as {1}.",
    "Файл {0} відрізнявся від потрібного, тому його збережено як {1}.",
    "Файл {0} отличался от нужного, поэтому он сохранён как {1}.",
)

# The standard library only, and no variable left behind.
_CELL = Template('''\
$begin · $title { display-mode: "form" }
def _unpack(packed):
    import base64, hashlib, importlib, io, pathlib, zipfile

    archive = zipfile.ZipFile(io.BytesIO(base64.b64decode(packed)))
    for name in archive.namelist():
        path, content = pathlib.Path(name), archive.read(name)
        if path.exists() and (found := path.read_bytes()) != content:
            kept = f"{name}.{hashlib.sha256(found).hexdigest()[:8]}.old"
            path.replace(kept)
            print($kept.format(name, kept))
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
    importlib.invalidate_caches()
    print($ready)


_unpack("""
$packed
""")
del _unpack
$end''')


def with_packed_cell(notebook: bytes, archive: bytes, language: Language) -> bytes:
    """The released notebook, headed by a cell that unpacks this zip archive beside it."""
    text = base64.b64encode(archive).decode()
    source = _CELL.substitute(
        begin=BEGIN,
        title=TITLE[language],
        kept=repr(KEPT[language]),
        ready=repr(READY[language]),
        packed="\n".join(text[start : start + LINE] for start in range(0, len(text), LINE)),
        end=END,
    )
    packed: Cell = {
        "cell_type": "code",
        "id": "pca-course-kit",
        # JupyterLab and VS Code fold it by `jupyter`, and Colab by `cellView`.
        "metadata": {"jupyter": {"source_hidden": True}, "cellView": "form", "editable": False},
        "source": source,
        "execution_count": None,
        "outputs": [],
    }
    released = json.loads(notebook)
    cells = [cell | {"source": "".join(cell["source"])} for cell in released["cells"]]
    return to_bytes(released | {"cells": [packed, *cells]})
