"""An orderer's figures as a table and as JSON."""

from dataclasses import asdict

from edgewise.formats.records import Record
from edgewise.ordering.evaluation import Evaluation

# Each field, with its heading and format.
_COLUMNS = {
    "procedures": ("procedures", ","),
    "mean_units": ("mean units", ".1f"),
    "acc2_micro": ("acc2 micro", ".1f"),
    "acc2_macro": ("acc2 macro", ".1f"),
    "acc3": ("acc3", ".1f"),
    "acc4": ("acc4", ".1f"),
    "exact": ("exact", ".1f"),
    "tau": ("tau", ".3f"),
    "binary": ("binary", ".1f"),
}


def evaluation_record(evaluation: Evaluation) -> Record:
    """The object of `evaluate orderer --format json`."""
    groups = {name: figures for name, figures in asdict(evaluation).items() if figures}
    for figures in groups.values():
        for optional in ("binary", "intervals"):
            if figures[optional] is None:
                del figures[optional]
    return groups


def evaluation_text(evaluation: Evaluation) -> str:
    """A row for each group, with its intervals below it."""
    rows = [["", *(heading for heading, _ in _COLUMNS.values())]]
    for name, figures in evaluation_record(evaluation).items():
        rows.append([name, *(_cell(field, figures.get(field)) for field in _COLUMNS)])
        if intervals := figures.get("intervals"):
            for side, label in enumerate(("  95% from", "        to")):
                ends = {field: bounds[side] for field, bounds in intervals.items()}
                rows.append([label, *(_cell(field, ends.get(field), "") for field in _COLUMNS)])
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    lines = ("  ".join([row[0].ljust(first), *map(str.rjust, row[1:], widths)]) for row in rows)
    return "".join(line.rstrip() + "\n" for line in lines)


def _cell(field: str, value: float | None, blank: str = "-") -> str:
    return blank if value is None else format(value, _COLUMNS[field][1])
