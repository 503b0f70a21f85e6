import json
import shlex
from dataclasses import dataclass

import pytest
from hypothesis import HealthCheck, settings

from drunkard_reports.cli.main import run

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--renew-transcripts", action="store_true", help="Rewrite tests/transcripts.")


@dataclass
class Answer:
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)


@pytest.fixture
def cli(capsys):
    """Run a command in this process: `cli("play --no-wrap", "A 6 / K 7")`."""

    def command(words, *arguments):
        status = run([*shlex.split(words), *map(str, arguments)])
        return Answer(status, *capsys.readouterr())

    return command
