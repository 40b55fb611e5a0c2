"""Train an orderer by any of the methods."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from edgewise.api.models import load_orderer
from edgewise.api.ordering import StrPath, with_events
from edgewise.core import progress
from edgewise.core.errors import ArgumentError
from edgewise.core.executor import Workers
from edgewise.core.extras import require_extra
from edgewise.core.procedure import Procedure
from edgewise.ordering.defaults import METHODS
from edgewise.ordering.orderer import Orderer, Steps, as_procedures

if TYPE_CHECKING:
    from edgewise.parsing import Parser


def train_orderer(
    procedures: Iterable[Steps],
    *,
    method: str = METHODS[0],
    dev: Iterable[Steps] = (),
    limit: int | None = None,
    seed: int = 0,
    features: str | None = None,
    reference_limit: int | None = None,
    passes: int | None = None,
    rate: float | None = None,
    time_limit: float | None = None,
    two_hop: bool = False,
    keep_own_counts: bool = False,
    templates: Sequence[Any] = (),
    epochs: int | None = None,
    start_from: Orderer | StrPath | None = None,
    checkpoint: StrPath | None = None,
    training_data: str | None = None,
    parser: "Parser | StrPath | None" = None,
    workers: Workers | None = None,
) -> Orderer:
    """Learn the order of steps from `procedures`, or from at most `limit` of them.

    `features` to `templates` are for the paper's methods: see `ordering.paper.Settings`.
    "neural" takes `epochs`; `start_from`, a neural orderer to adapt ("bundled" names the bundled
    one); and `checkpoint`, a file from which stopped training carries on.
    `training_data` describes the data on the model's card; the default is the names of its files.
    """
    if method not in METHODS:
        raise ArgumentError(f"method must be one of {', '.join(METHODS)}, not {method!r}")
    neural = _given(epochs=epochs, start_from=start_from, checkpoint=checkpoint)
    paper = _given(
        features=features,
        reference_limit=reference_limit,
        passes=passes,
        rate=rate,
        time_limit=time_limit,
        two_hop=two_hop or None,
        keep_own_counts=keep_own_counts or None,
        templates=templates or None,
    )
    for name in paper if method == "neural" else neural:
        raise ArgumentError(f"the method {method} has no setting '{name}'")
    for name, count in _given(limit=limit, epochs=epochs).items():
        if not isinstance(count, int) or count < 1:
            raise ArgumentError(f"{name} must be a whole number from 1, not {count!r}")

    train: Callable[..., Orderer]
    if method == "neural":
        require_extra("neural", "training a neural orderer", "torch")
        from edgewise.ordering.neural.training import train_neural

        if start_from is not None:
            neural["start_from"] = _neural_orderer(start_from)
        train = partial(train_neural, limit=limit, seed=seed, **neural)
    else:
        from edgewise.ordering.paper import Settings, train_edge_factored

        paper.pop("templates", None)
        settings = Settings(**_given(method=method, limit=limit, seed=seed), **paper)
        train = partial(train_edge_factored, settings=settings, templates=templates)
    training = list(progress.track(as_procedures(procedures), "Reading"))
    return train(
        training,
        extract=partial(with_events, parser=parser, workers=workers),
        dev=list(as_procedures(dev)),
        card={"training_data": training_data or _described(training)},
    )


def _neural_orderer(model: Orderer | StrPath) -> Orderer:
    from edgewise.ordering.neural import NeuralOrderer

    if not isinstance(model, Orderer):
        model = load_orderer(None if model == "bundled" else model)
    if not isinstance(model, NeuralOrderer):
        raise ArgumentError("training can start only from a model of the method neural")
    return model


def _given(**settings: Any) -> dict[str, Any]:
    return {name: value for name, value in settings.items() if value is not None}


def _described(procedures: Sequence[Procedure]) -> str:
    """Bare names, since a model travels and the folders of its maker are nobody's business."""
    paths = dict.fromkeys(one.source.path for one in procedures if one.source)
    names = [path.replace("\\", "/").rpartition("/")[2] for path in paths]
    files = ", ".join(names[:3]) + (f" and {len(names) - 3:,} more files" if names[3:] else "")
    return f"{len(procedures):,} procedures" + (f" from {files}" if files else "")
