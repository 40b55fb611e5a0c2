"""Training and decoding, each done once and kept."""

import gc
import json
import time
from dataclasses import asdict, replace
from functools import cached_property

from benchmarks.reproduce.archive import code_of, digest
from edgewise.core import progress
from edgewise.core.atomic import atomic_write
from edgewise.core.procedure import Procedure
from edgewise.formats import read_records
from edgewise.ordering import metrics
from edgewise.ordering.duplicates import are_seen
from edgewise.ordering.evaluation import RandomOrderer, Trial, evaluate, trials
from edgewise.ordering.paper import Corpus, EdgeFactoredOrderer, Settings


class Experiments:
    """A model is named by its `Settings`; None is RANDOM."""

    def __init__(self, events, cache):
        self._events = events
        self._recipes = {}
        files = [path for paths in events.values() for path in paths]
        code = code_of("decoding", "learning", "ordering")
        self._home = cache / f"results-{digest([*files, *code])}"
        self._home.mkdir(parents=True, exist_ok=True)

    def recipes(self, split):
        if split not in self._recipes:
            gc.disable()  # Millions of objects that stay: looking for garbage only takes time.
            records = progress.track(read_records(self._events[split]), f"Reading {split}")
            recipes = (record for record in records if isinstance(record, Procedure))
            self._recipes[split] = [replace(recipe, sections=()) for recipe in recipes]
            gc.freeze()
            gc.enable()
        return self._recipes[split]

    def kept(self, name, compute):
        """The JSON value of `compute()`, from the cache if it is there."""
        path = self._home / f"{name}.json"
        if not path.exists():
            text = json.dumps(compute())
            with atomic_write(path) as file:
                file.write(text.encode())
        return json.loads(path.read_text())

    def model(self, settings):
        if settings is None:
            return RandomOrderer()
        path = self._home / f"{_name(settings)}.safetensors"
        if not path.exists():
            corpus, dev = self._corpus, self.recipes("dev")
            started = time.process_time()
            corpus.train(settings, dev=dev if settings == BEST else ()).save(path)
            progress.note(f"Trained {path} in {time.process_time() - started:.0f} s of one core")
        return EdgeFactoredOrderer.load(path)

    def seen(self, split):
        return self.kept(f"seen-{split}", lambda: are_seen(*map(self.recipes, (split, "train"))))

    def decoded(self, settings, split, decoder=None):
        """The `ranks` of each recipe, and how many searches the time limit `cut` short."""

        def decode():
            model, recipes = self.model(settings), self.recipes(split)
            time_limit = settings and settings.time_limit
            orderings = model.order_all(
                recipes, unit="event", decoder=decoder, time_limit=time_limit
            )
            fitting = model.card.get("fitting", {})
            ranks, cut = [], fitting.get("searches", 0) - fitting.get("proved", 0)
            for ordering in progress.track(orderings, f"Ordering {split}", len(recipes)):
                ranks.append(metrics.ranks(ordering.steps, [unit.text for unit in ordering.units]))
                cut += not ordering.optimal
            is_exact = settings is not None and settings.method == "global-prc" and not decoder
            return {"ranks": ranks, "cut": cut if is_exact else 0}

        return self.kept(f"{_name(settings)}.{split}.{decoder or 'own'}.ranks", decode)

    def figures(self, settings, split, decoder=None):
        """For `all`, `seen` and `unseen`: the metrics, with their intervals on test."""

        def measure():
            results = map(Trial, self.decoded(settings, split, decoder)["ranks"])
            return asdict(evaluate(results, seen=self.seen(split), intervals=split == "test"))

        return self.kept(f"{_name(settings)}.{split}.{decoder or 'own'}.figures", measure)

    def binary_task(self, settings, split):
        def measure():
            results = trials(self.model(settings), self.recipes(split), unit="event")
            return asdict(evaluate(results, seen=self.seen(split)))

        return self.kept(f"{_name(settings)}.{split}.binary", measure)

    @cached_property
    def _corpus(self):
        return Corpus(self.recipes("train"))


SMALL, LARGE = 4_000, 58_038
"""The paper's two training sets."""

BEST = Settings(features="fr+lex", limit=SMALL, time_limit=30)
"""The model behind the paper's headline figures, its binary task and its best and worst edges."""


def _name(settings):
    if settings is None:
        return "random"
    defaults = asdict(Settings())
    changes = (
        f"{key}={value}" for key, value in asdict(settings).items() if value != defaults[key]
    )
    return ",".join(changes) or "default"
