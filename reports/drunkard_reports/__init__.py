"""The command line, documents and figures. `report` and `explain` are the whole public API."""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING

__all__ = ["explain", "report"]

if TYPE_CHECKING:
    from drunkard_reports.publishing import explain, report
else:

    def __getattr__(name: str) -> object:
        """The command line starts sooner if it need not wait for these."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(_import_module(f"{__name__}.publishing"), name)

    def __dir__() -> list[str]:
        return __all__
