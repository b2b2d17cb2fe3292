"""Refuse a cell whose solution or hidden tests would reach students through a typing slip."""

import re

from rapidfuzz import fuzz

REGIONS = ("SOLUTION", "HIDDEN TESTS", "MARK SCHEME")
EDGES = {"BEGIN", "START", "END", "STOP"}
MARKERS = [f"{edge} {region}" for region in REGIONS for edge in ("BEGIN", "END")]


def has_marker(text: str) -> bool:
    return any(marker in text for marker in MARKERS)


def marker_problem(source: str, is_code: bool) -> str | None:
    """What is wrong with the cell's markers, if anything."""
    inside: list[str] = []
    for line in source.splitlines():
        marker = next((marker for marker in MARKERS if marker in line), None)
        if marker is None:
            if _resembles_marker(line, is_code):
                return f"{line.strip()!r} looks like a mistyped marker ({', '.join(MARKERS)})"
            continue
        edge, region = marker.split(" ", 1)
        if (edge == "BEGIN") == (region in inside):
            return f"{marker} has no matching {'END' if edge == 'BEGIN' else 'BEGIN'}"
        inside = [*inside, region] if edge == "BEGIN" else [r for r in inside if r != region]
    return f"BEGIN {inside[0]} has no matching END" if inside else None


def _resembles_marker(line: str, is_code: bool) -> bool:
    words = re.findall(r"[^\W_]+", line.upper())
    if len(words) > 4 or (is_code and not line.lstrip().startswith("#")):
        return False
    if any(fuzz.ratio("".join(words), marker.replace(" ", "")) >= 85 for marker in MARKERS):
        # In prose, "Hidden tests" is a likely heading.
        return is_code or " ".join(words) not in REGIONS
    shouted = is_code and (
        line.lstrip().startswith("##") or line.isupper() or not EDGES.isdisjoint(words[:1])
    )
    return shouted and any(
        fuzz.ratio(w, key) >= 80 for w in words for key in ("SOLUTION", "HIDDEN")
    )
