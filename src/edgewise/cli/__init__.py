"""The command line: one module a command, imported only when that command is asked for."""

import click

import edgewise
from edgewise.cli.groups import LazyGroup, Program

_train = LazyGroup(
    "train",
    help="Train a model on your own data.",
    modules={
        "orderer": ("train_orderer", "Learn the order of steps from procedures."),
        "parser": ("train_parser", "Learn to tag and parse from treebanks."),
    },
)

_evaluate = LazyGroup(
    "evaluate",
    help="Score a model, or another system's output.",
    modules={
        "orderer": ("evaluate_orderer", "Score orders against the written ones."),
        "parser": ("evaluate_parser", "Score trees against a treebank."),
    },
)

main = Program(
    "edgewise",
    help="""Put the steps of a procedure in order, find misplaced ones, and parse sentences.

    An INPUT is a file, a folder, or - (the default) for standard input.
    Exit status: 0 done, 1 check found something, 2 bad input or usage.""",
    modules={
        "order": ("order", "Put steps in order."),
        "check": ("check", "Find steps that are out of place."),
        "ask": ("ask", "Say which of two steps comes first, and how surely."),
        "steps": ("steps", "Show what was read; loads no model."),
        "events": ("events", "List the verbs of each step, with their arguments."),
        "parse": ("parse", "Tag and parse sentences under hard constraints."),
        "inspect": ("inspect", "Show what a model was trained on, and what it learned."),
    },
    commands=[_train, _evaluate],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
click.version_option(edgewise.__version__, prog_name="edgewise")(main)
