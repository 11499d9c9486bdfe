"""`<!-- chart -->` above a Markdown table draws a bar beside each number.

It stays a table, so screen readers and code hosts lose nothing. Its columns share one scale.
`<!-- chart: A, B -->` draws only the columns with those headings, and a row whose first cell is
bold stands out.
"""

import re
from xml.etree.ElementTree import Element, SubElement

from builder import BuildError

_NUMBER = re.compile(r"\s*(\d[\d,]*(?:\.\d+)?)")


def draw_bars(table: Element, columns: list[str]) -> None:
    """Add the bars to a table, in place."""
    headings = ["".join(cell.itertext()).strip() for cell in table.iter("th")]
    for name in columns:
        if name not in headings:
            raise BuildError(f"a chart names the column {name!r}; its table has {headings}")
    table.set("class", "chart")
    rows = table.findall("tbody/tr")
    for row in rows:
        if row[0].find("strong") is not None:
            row.set("class", "stands-out")
    drawn = [headings.index(name) for name in columns] or range(1, len(headings))
    found = [(row[n], _NUMBER.match("".join(row[n].itertext()))) for row in rows for n in drawn]
    cells = [(cell, float(number[1].replace(",", ""))) for cell, number in found if number]
    longest = max((value for _, value in cells), default=0) or 1
    # A table's columns differ in width, so each bar lies in a track whose width does not.
    for cell, value in cells:
        track = SubElement(cell, "span", {"class": "chart-track"})
        style = f"width:{100 * value / longest:.1f}%"
        SubElement(track, "span", {"class": "chart-bar", "style": style})
