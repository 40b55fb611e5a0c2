"""Order the steps of a procedure, find misplaced ones, and parse under hard constraints.

Names are imported on first use, so `import edgewise` loads neither numba nor a model.
"""

from typing import TYPE_CHECKING

from edgewise.core.lazy import lazy_exports

__version__ = "0.1.0"

if TYPE_CHECKING:
    from edgewise.core.errors import EdgewiseError as EdgewiseError
else:
    __all__, __getattr__, __dir__ = lazy_exports(__name__, {"core.errors": ["EdgewiseError"]})
