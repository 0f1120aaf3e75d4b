"""Draw the plots of docs/performance.md from its tables, so that each figure is written once.

An image `![COLUMN; COLUMN](plots/NAME.svg)` shows those columns of the table above it, with a bar
for each row. Where there are several, the table's first heading is their unit.
"""

import re
import textwrap
from pathlib import Path

import matplotlib.pyplot as plt
from matplotlib.ticker import StrMethodFormatter

PAGE = Path(__file__).parent.parent / "docs/performance.md"


def number(cell: str) -> float:
    found = re.match(r"[\d,.]+", cell)
    return float(found[0].replace(",", "")) if found else float("nan")


def draw(table: list[list[str]], columns: list[str], path: Path) -> None:
    header, _, *rows = table
    series = {name: [number(row[header.index(name)]) for row in rows] for name in columns}
    figure, axes = plt.subplots(figsize=(7, 0.9 + len(rows) * (0.18 + 0.07 * len(columns))),
                                layout="constrained")
    height = 0.8 / len(columns)
    values = [value for column in series.values() for value in column if value > 0]
    wide = max(values) > 100 * min(values)
    for i, (name, column) in enumerate(series.items()):
        places = [row - 0.4 + (i + 0.5) * height for row in range(len(rows))]
        # A logarithmic axis has no zero for bars to start from.
        if wide:
            axes.semilogx(column, range(len(rows)), "o", label=name)
        else:
            axes.barh(places, column, height, label=name)
    axes.set_yticks(range(len(rows)), [textwrap.fill(row[0], 42) for row in rows])
    axes.set_ylim(len(rows) - 0.5, -0.5)
    axes.xaxis.set_major_formatter(StrMethodFormatter("{x:,.10g}"))
    axes.grid(axis="both" if wide else "x", alpha=0.3)
    axes.set_xlabel(columns[0] if len(columns) == 1 else header[0])
    if len(columns) > 1:
        axes.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=len(columns), frameon=False)
    path.parent.mkdir(exist_ok=True)
    figure.savefig(path, metadata={"Date": None, "Creator": None})


def main() -> None:
    plt.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "thiolscan", "font.size": 9})
    table: list[list[str]] = []
    for block in PAGE.read_text().replace("`", "").split("\n\n"):
        if block.startswith("|"):
            table = [line.strip("| ").split(" | ") for line in block.splitlines()]
        elif image := re.fullmatch(r"!\[(.*)]\((.*)\)\s*", block):
            draw(table, image[1].split("; "), PAGE.parent / image[2])


if __name__ == "__main__":
    main()
