"""What to call an instructor's cell when speaking to a person. Its id means nothing to students."""

import re
from collections import Counter

from pcacourse.course.master import Master
from pcacourse.course.notebooks import grade_id, is_answer, is_test
from pcalab.text import Text

UNTITLED = Text("Cell {number}", "Комірка {number}", "Ячейка {number}")


def cell_titles(master: Master) -> list[Text]:
    """For each cell: the bold lead-in of a written answer, or else the heading above it.

    Staff read English, so for a notebook in another language they get the cell's id.
    """
    titles, heading, tests = [], "", Counter[str]()
    for number, cell in enumerate(master.released["cells"], start=1):
        lead_in = None
        if cell["cell_type"] == "markdown":
            if headings := re.findall(r"^#+ +(.+)", cell["source"], re.MULTILINE):
                heading = re.sub(r" *\([^)]*\)\s*$", "", headings[-1])  # without its points
            lead_in = is_answer(cell) and re.match(r"\*\*(.+?)[.:]?\*\*", cell["source"])
        title = (
            lead_in[1] if lead_in else heading or UNTITLED[master.language].format(number=number)
        )
        tests[title] += is_test(cell)
        if is_test(cell) and tests[title] > 1:
            title += f" ({tests[title]})"
        english = title if master.language == "en" else grade_id(cell) or cell["id"]
        titles.append(Text(english, title, title))
    return titles
