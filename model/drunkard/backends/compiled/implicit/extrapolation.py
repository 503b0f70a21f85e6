"""Speeds an iteration up by jumping to where its last few iterates point."""

import numpy as np

ITERATES_KEPT = 3
_FIRST_STEP, _STEPS_APART = 10, 4
_SAMPLED_ROWS = 10_000
_ROWS_IN_THE_CACHE = 2**13


class Extrapolation:
    """Reduced rank extrapolation. It affects only the speed: the bounds are proven afterwards.

    Each column has weights of its own, for their errors fade at different rates.
    """

    def __init__(self, values: np.ndarray) -> None:
        self._values = values
        self._kept = np.empty((ITERATES_KEPT, *values.shape))
        self._stride = (len(values) // _SAMPLED_ROWS) | 1
        self._samples: list[np.ndarray] = []
        self._steps = -_FIRST_STEP - 1

    def before_step(self) -> None:
        self._steps += 1
        if self._steps < 0 or self._steps % _STEPS_APART:
            return
        if len(self._samples) > ITERATES_KEPT:
            self._jump()
        elif self._samples:
            self._kept[len(self._samples) - 1] = self._values
        self._samples.append(self._values[:: self._stride].copy())

    def _jump(self) -> None:
        changes = np.diff([*self._samples, self._values[:: self._stride]], axis=0).T
        weights = [
            np.linalg.lstsq(each[:, :-1] - each[:, -1:], -each[:, -1])[0] for each in changes
        ]
        tiled = np.tile(np.transpose(weights)[:, None], (1, _ROWS_IN_THE_CACHE, 1))
        latest = 1 - tiled.sum(axis=0)
        for start in range(0, len(self._values), _ROWS_IN_THE_CACHE):
            values = self._values[start : start + _ROWS_IN_THE_CACHE]
            values *= latest[: len(values)]
            for kept, weight in zip(self._kept, tiled, strict=True):
                values += kept[start : start + len(values)] * weight[: len(values)]
        self._samples = []
