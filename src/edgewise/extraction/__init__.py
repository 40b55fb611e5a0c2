"""Events and temporal linkages from trees."""

from typing import TYPE_CHECKING

from edgewise.core.lazy import lazy_exports

if TYPE_CHECKING:
    from edgewise.extraction.extractor import Extractor as Extractor
else:
    __all__, __getattr__, __dir__ = lazy_exports(__name__, {"extractor": ["Extractor"]})
