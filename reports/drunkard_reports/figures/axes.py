"""The frame of a chart: scales, ticks and the names of the axes."""

from dataclasses import dataclass
from math import ceil, floor, log10

from drunkard_reports.figures.drawing import Label, Line, Shape

_MOST_STEPS = 6


@dataclass(frozen=True, slots=True)
class Scale:
    """Places the values from `low` to `high` between the points `start` and `stop`."""

    low: float
    high: float
    start: float
    stop: float
    whole: bool = False
    """Whether the values are counts, so that no tick lies between two."""

    def __call__(self, value: float) -> float:
        return self.start + (self.stop - self.start) * (value - self.low) / self._span

    @property
    def _span(self) -> float:
        return self.high - self.low or 1

    def ticks(self) -> list[tuple[float, str]]:
        """The place and the text of each round value."""
        unit = 10.0 ** floor(log10(self._span / _MOST_STEPS))
        step = next(n * unit for n in (1, 2, 5, 10) if self._span / (n * unit) <= _MOST_STEPS)
        if self.whole:
            step = max(step, 1)
        values = (n * step for n in range(ceil(self.low / step), floor(self.high / step) + 1))
        return [(self(value), _brief(value)) for value in values]


def _brief(value: float) -> str:
    if abs(value) < 10**6:
        return f"{value:,g}"
    return f"{value:.2g}".replace("e+0", "e").replace("+", "")


def bottom_axis(scale: Scale, y: float, name: str) -> list[Shape]:
    shapes: list[Shape] = [Line([(scale.start, y), (scale.stop, y)], "faint", 0.6)]
    for x, text in scale.ticks():
        shapes.append(Line([(x, y), (x, y + 3)], "faint", 0.6))
        shapes.append(Label(x, y + 10, text, 8.5, "faint", "middle"))
    return [*shapes, Label((scale.start + scale.stop) / 2, y + 24, name, 9, "faint", "middle")]


def left_axis(scale: Scale, across: Scale, name: str) -> list[Shape]:
    shapes: list[Shape] = [Label(across.start, scale.stop - 12, name, 9, "faint")]
    for y, text in scale.ticks():
        shapes.append(Line([(across.start, y), (across.stop, y)], "rule", 0.5))
        shapes.append(Label(across.start - 4, y, text, 8.5, "faint", "end"))
    return shapes
