"""How many of the actions and objects that people labelled in recipes do our events find?

    python -m benchmarks.recipe_actions DATA [--set flow-graph-train] [--misses]

A predicate is found when an event's verb lies in its span. An object counts when it directly
follows its predicate, and is found when a word of it is an argument of such an event.
"""

import argparse
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import edgewise
from edgewise.core.sentence import Sentence

Span = tuple[int, int]


class Action(NamedTuple):
    span: Span
    objects: list[Span]


class Recipe(NamedTuple):
    text: str
    actions: list[Action]


def kiddon(folder: Path) -> Iterator[Recipe]:
    for path in sorted(folder.glob("*.ann")):
        text = path.with_suffix(".txt").read_bytes().decode()
        labels = path.read_text(encoding="utf-8")
        spans = {
            name: (kind, (int(start), int(end)))
            for name, kind, start, end in re.findall(
                r"(?m)^(T\d+)\t(\w+) (\d+) [\d; ]*?(\d+)\t", labels
            )
        }
        links = re.findall(r"\tobject Arg1:(T\d+) Arg2:(T\d+)", labels)
        actions = []
        for name, (kind, span) in spans.items():
            if kind == "predicate":
                objects = [spans[b] for a, b in links if a == name and b in spans]
                next_to_it = [
                    (start, end)
                    for role, (start, end) in objects
                    if role == "arg_object"
                    and start >= span[1]
                    and not text[span[1] : start].strip()
                ]
                actions.append(Action(span, next_to_it))
        yield Recipe(text, actions)


def flow_graph(path: Path) -> Iterator[Recipe]:
    return map(_flow_recipe, edgewise.read_treebank(path))


def _flow_recipe(recipe: Sentence) -> Recipe:
    """XPOS holds tags such as B-Ac and I-F, and an arc `t` leads from an object to its action."""
    text, entities = "", {}
    first = 0
    for word in recipe.words:
        text += "" if word.form in ".,;:!?)" or text.endswith("(") else " "
        first = first if (word.xpos or "").startswith("I-") else word.id
        start = entities[first][0] if first in entities else len(text)
        text += word.form
        entities[first] = start, len(text)
    actions = []
    for action in (word for word in recipe.words if word.xpos == "B-Ac"):
        span = entities[action.id]
        targets = (w for w in recipe.words if (w.head, w.deprel) == (action.id, "t"))
        objects = [
            entities[word.id]
            for word in targets
            if word.xpos in ("B-F", "B-T")
            and word.id > action.id
            and text[span[1] : entities[word.id][0]].strip() in ("", "the", "a")
        ]
        actions.append(Action(span, objects))
    return Recipe(text, actions)


def score(recipes: list[Recipe], extractor: edgewise.Extractor, show_misses: bool) -> str:
    events_in_all = actions_found = objects_found = objects = 0
    for text, actions in recipes:
        lines = list(re.finditer(r".+", text))
        events = extractor.extract(edgewise.Procedure(tuple(line[0] for line in lines))).events
        events_in_all += len(events)
        for (start, end), labelled_objects in actions:
            inside = [e for e in events if start <= lines[e.step].start() + e.start < end]
            arguments = {argument.word for event in inside for argument in event.arguments}
            found = [
                bool(arguments & {*re.findall(r"\w+", phrase), *phrase.split()})
                for phrase in (text[a:b].lower() for a, b in labelled_objects)
            ]
            actions_found += bool(inside)
            objects_found += sum(found)
            objects += len(found)
            if show_misses and not (inside and all(found)):
                before, after = text[max(start - 30, 0) : start], text[end : end + 40]
                print(repr(f"{before}[{text[start:end]}]{after}"), *inside)
    labelled = sum(len(recipe.actions) for recipe in recipes)
    return (
        f"{100 * actions_found / labelled:.1f}% of {labelled:,} predicates, "
        f"{events_in_all / labelled:.2f} events a predicate, "
        f"{100 * objects_found / objects:.1f}% of {objects:,} objects"
    )


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("data", type=Path)
    options.add_argument("--set", action="append", dest="sets")
    options.add_argument("--parser", help="default: the bundled one")
    options.add_argument("--misses", action="store_true")
    arguments = options.parse_args()
    gold = arguments.data / "gold"
    extractor = edgewise.Extractor(edgewise.load_parser(arguments.parser))
    for name in arguments.sets or ("flow-graph-train", "flow-graph-dev", "kiddon-dev"):
        if name == "kiddon-dev":
            recipes = kiddon(gold / name)
        else:
            recipes = flow_graph(gold / "flow-graph" / f"{name.rpartition('-')[2]}.conllu.gz")
        print(f"{name}: {score(list(recipes), extractor, arguments.misses)}")


if __name__ == "__main__":
    main()
