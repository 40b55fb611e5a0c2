"""Train an orderer by any of the methods."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from edgewise.api.models import StrPath, load_orderer
from edgewise.api.ordering import with_events
from edgewise.core import progress
from edgewise.core.errors import ArgumentError
from edgewise.core.executor import Workers
from edgewise.core.extras import require_extra
from edgewise.core.procedure import Procedure
from edgewise.ordering.defaults import METHODS, SMALL_CORPUS
from edgewise.ordering.orderer import Orderer, Steps, as_procedures

if TYPE_CHECKING:
    from edgewise.ordering.neural import NeuralOrderer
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
    among_unplaced: bool = False,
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
    "neural" takes `epochs`; `checkpoint`, a file from which stopped training carries on; and
    `start_from`: a neural orderer to adapt, "bundled" (the default on little data) or "scratch".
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
        among_unplaced=among_unplaced or None,
        templates=templates or None,
    )
    if foreign := list(paper if method == "neural" else neural):
        raise ArgumentError(f"the method {method} has no setting '{foreign[0]}'")
    for name, count in _given(limit=limit, epochs=epochs).items():
        if not isinstance(count, int) or count < 1:
            raise ArgumentError(f"{name} must be a whole number from 1, not {count!r}")

    if method == "neural":
        train = _neural_trainer(limit=limit, seed=seed, **neural)
    else:
        train = _paper_trainer(method=method, limit=limit, seed=seed, **paper)
    training = list(progress.track(as_procedures(procedures), "Reading"))
    return train(
        training,
        extract=partial(with_events, parser=parser, workers=workers),
        dev=list(as_procedures(dev)),
        card={"training_data": training_data or _described(training)},
    )


def _paper_trainer(templates: Sequence[Any] = (), **settings: Any) -> Callable[..., Orderer]:
    from edgewise.ordering.paper import Settings, train_edge_factored

    return partial(train_edge_factored, settings=Settings(**settings), templates=templates)


def _neural_trainer(
    limit: int | None, start_from: Orderer | StrPath | None = None, **settings: Any
) -> Callable[..., Orderer]:
    require_extra("neural", "training a neural orderer", "torch")
    from edgewise.ordering.neural.training import train_neural

    def train(procedures: Sequence[Procedure], **data: Any) -> Orderer:
        procedures = procedures[:limit]
        start = _starting_model(start_from, len(procedures))
        return train_neural(procedures, start_from=start, **settings, **data)

    return train


def _starting_model(model: Orderer | StrPath | None, procedures: int) -> "NeuralOrderer | None":
    from edgewise.ordering.neural import NeuralOrderer

    if model == "scratch" or (model is None and procedures >= SMALL_CORPUS):
        return None
    if model is None:
        progress.note("The corpus is small, so training starts from the bundled model")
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
