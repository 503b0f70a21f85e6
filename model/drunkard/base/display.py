"""Lets results be shown in a notebook and turned into rows, without the model knowing how."""

from typing import Any, TypeAlias

Record: TypeAlias = dict[str, str | int | float | None]


def _hook(name: str) -> Any:
    """The function that drunkard_reports installs under this name, or None."""
    from importlib.metadata import entry_points

    return next((found.load() for found in entry_points(group="drunkard.display", name=name)), None)


class Displayable:
    """The base of every result."""

    __slots__ = ()

    def _repr_html_(self) -> str | None:
        return str(show(self)) if (show := _hook("html")) else None

    def records(self, table: str | None = None) -> list[Record]:
        """The result as rows of plain values, which `pandas.DataFrame` and `csv.DictWriter` take.

        Args:
            table: Another table than the main one, by its key in the JSON answer.
                docs/reference/output.md lists them.

        Returns:
            A dictionary for each row. A fraction gives a float, and its text under `NAME_exact`. An
            interval gives `NAME_low` and `NAME_high`.

        Raises:
            InputError: The result has no such table.
        """
        if not (as_records := _hook("records")):
            raise ImportError("records need the drunkard package to be installed, as by pip")
        rows: list[Record] = as_records(self, table)
        return rows
