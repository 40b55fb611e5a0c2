"""Results that draw themselves in Jupyter."""

from importlib import import_module


class Drawable:
    """A result that `reports.html` knows how to draw."""

    __slots__ = ()

    def _repr_html_(self) -> str:
        # By name, and only when a notebook asks: reports stand above the results that they draw.
        html: str = import_module("edgewise.reports.html").notebook_html(self)
        return html
