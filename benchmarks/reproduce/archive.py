"""From the Meal-Master files of each split to files of their events."""

import hashlib
from functools import partial
from pathlib import Path

import edgewise
from edgewise.core import progress
from edgewise.core.atomic import atomic_write
from edgewise.core.errors import InputError
from edgewise.core.executor import Workers, map_batches
from edgewise.core.procedure import Procedure
from edgewise.extraction import Extractor
from edgewise.formats import read_records
from edgewise.formats.records import json_line, to_record

SPLITS = ("train", "dev", "test")
NAMES = Path(__file__).with_name("splits.txt").read_text().split()


def extracted_events(folder, cache):
    """The files of events for each split. Those that the cache lacks are made, on every core."""
    raw = _find(folder)
    code = code_of("core", "formats", "parsing", "extraction")
    home = cache / f"events-{digest([*raw.values(), *code], Extractor().name)}"
    events = {name: home / f"{name}.jsonl" for name in NAMES}
    missing = [name for name in NAMES if not events[name].exists()]
    done = map_batches(partial(_extract, raw, events), missing, Workers(jobs=None), batch_size=1)
    for _ in progress.track(done, "Extracting events, by file", len(missing)):
        pass
    return {split: [events[n] for n in NAMES if n.startswith(f"{split}/")] for split in SPLITS}


def given_events(folder):
    events = {split: [folder / f"mealmaster-{split}.jsonl"] for split in SPLITS}
    for (path,) in events.values():
        if not path.is_file():
            raise InputError(f"there is no {path}")
    return events


def code_of(*packages):
    """The source files of some packages, so that a change to them makes a cache stale."""
    root = Path(edgewise.__file__).parent
    return [path for package in packages for path in sorted((root / package).rglob("*.py"))]


def digest(paths, text=""):
    total = hashlib.sha256(text.encode())
    for path in paths:
        with path.open("rb") as file:
            total.update(hashlib.file_digest(file, "sha256").digest())
    return total.hexdigest()[:12]


def _find(folder):
    """Each listed file: anywhere under `folder`, in either case, gzipped or not."""
    present = {path.name.lower().removesuffix(".gz"): path for path in sorted(folder.rglob("*"))}
    found = {name: present.get(Path(name).name.lower()) for name in NAMES}
    if missing := [Path(name).name for name, path in found.items() if path is None]:
        raise InputError(
            f"{folder} lacks {len(missing)} of the {len(NAMES)} files, such as {missing[0]}; "
            "docs/reproduction.md says where to get them"
        )
    return found


def _extract(raw, events, names):
    for name in names:
        recipes = (record for record in read_records(raw[name]) if isinstance(record, Procedure))
        events[name].parent.mkdir(parents=True, exist_ok=True)
        with atomic_write(events[name]) as file:
            for recipe in Extractor().extract_all(recipes):
                file.write(json_line(to_record(recipe)).encode())
        yield name
