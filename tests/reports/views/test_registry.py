"""Every type of result has a view."""

import pytest

import drunkard
from drunkard.base.display import Displayable
from drunkard_reports.views.registry import view_of

PUBLIC = [getattr(drunkard, name) for name in drunkard.__all__]
RESULTS = [kind for kind in PUBLIC if isinstance(kind, type) and issubclass(kind, Displayable)]


@pytest.mark.parametrize("kind", RESULTS)
def test_a_result_has_a_view_of_its_own_type(kind):
    view = view_of(kind)
    for form in filter(None, [view.json, view.blocks, view.chart]):
        assert next(iter(form.__annotations__.values())) is kind
