"""Optional dependencies."""

from importlib.util import find_spec

from edgewise.core.errors import MissingExtraError


def require_extra(extra: str, feature: str, *modules: str) -> None:
    """Say what to install unless all of `modules` can be imported."""
    missing = [module for module in modules if find_spec(module) is None]
    if missing:
        raise MissingExtraError(
            f"{feature} needs {' and '.join(missing)}: install the '{extra}' extra, with "
            f'pip install ".[{extra}]" in a clone of edgewise'
        )
