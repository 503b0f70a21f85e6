import pytest

from support import shared_cases


@pytest.mark.parametrize(
    "case", shared_cases("house-rules.json") + shared_cases("published-deals.json")
)
def test_known_deal(cli, case):
    answer = cli(f"play --json {case['flags']}", case["deal"]).json
    assert {key: answer[key] for key in case["expect"]} == case["expect"]
