"""Recognise the cell in which a one-file kit carries its data, even without its metadata."""

import re

# Colab shows a cell that begins with `@title` as that title alone.
BEGIN = "# @title pca-course kit"
END = "# end of pca-course kit"

_BEGIN = re.compile(r"^[# \t]*@title pca-course kit\b", re.MULTILINE)


def is_packed(source: str) -> bool:
    return _BEGIN.search(source) is not None


def student_part(source: str) -> str:
    """What a student has typed above and below the kit's own lines. Other cells stay whole."""
    if not (begin := _BEGIN.search(source)):
        return source
    below = source[begin.end() :].partition(END)[2]
    return (source[: begin.start()] + below).strip()
