"""A parser's figures as text and as JSON."""

from dataclasses import asdict, astuple

from edgewise.formats.records import Record
from edgewise.parsing.evaluation import ParserScores

# Each field, with its heading and format.
_ROWS = {
    "sentences": ("sentences", ","),
    "words": ("words", ","),
    "sentence_f1": ("sentence F1", ".2f"),
    "word_f1": ("word F1", ".2f"),
    "upos": ("UPOS", ".2f"),
    "xpos": ("XPOS", ".2f"),
    "lemmas": ("lemmas", ".2f"),
    "uas": ("UAS", ".2f"),
    "las": ("LAS", ".2f"),
    "complete_match": ("complete match", ".2f"),
    "violations": ("violations", ","),
    "ilp_sentences": ("ILP sentences", ","),
    "ilp_rounds": ("ILP rounds", ","),
    "seconds": ("seconds", ".2f"),
}


def scores_record(scores: ParserScores) -> Record:
    """The object of `evaluate parser --format json`."""
    return asdict(scores)


def scores_text(scores: ParserScores) -> str:
    """The figures, then what each rule did."""
    lines = [
        f"{heading:<15}{value:>10{spec}}"
        for field, (heading, spec) in _ROWS.items()
        if (value := getattr(scores, field)) is not None
    ]
    if scores.rules:
        lines += ["", "   fired changed   fixed spoiled  rule"]
        for rule, effect in scores.rules.items():
            lines.append("".join(f"{count:8,}" for count in astuple(effect)) + f"  {rule}")
    return "\n".join(lines) + "\n"
