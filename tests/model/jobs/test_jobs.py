"""Interrupted, killed and distributed jobs give the answer of a plain run."""

import json
import os
import shutil
import signal
import subprocess
import time
from functools import partial

import pytest

import drunkard
from drunkard.backends.search.job import LoopSearch
from drunkard.backends.tally import Tally
from drunkard.games.dealing import Dealing
from drunkard.jobs import checkpoint
from drunkard.jobs.running import Execution, run_job
from drunkard.questions.census import CensusPlan
from support import COMMAND, ENVIRONMENT, SAMPLES

RULES = drunkard.rules(deck="10x1", pickup="loser")


def stop_at(chunk):
    def progress(done, _):
        if done == chunk:
            raise KeyboardInterrupt

    return progress


@pytest.mark.parametrize(
    "job",
    [
        lambda **how: drunkard.census(RULES, **how),
        lambda **how: drunkard.census(RULES.replace(deck="5x2"), **how),
        lambda **how: drunkard.simulate(RULES.replace(pickup="random"), games=300_000, **how),
    ],
)
def test_a_resumed_job_gives_the_same_answer_on_any_threads(tmp_path, job):
    path, seen = tmp_path / "job.json", []
    with pytest.raises(KeyboardInterrupt):
        job(checkpoint=path, progress=stop_at(3), threads=3)
    assert job(checkpoint=path, progress=lambda done, _: seen.append(done)) == job(threads=1)
    assert seen[0] == 3


def test_a_search_resumes(tmp_path):
    rules, path = drunkard.rules("war"), tmp_path / "search.json"
    search, execution = partial(LoopSearch, rules, 0), Execution(threads=1, checkpoint=path)
    first, both = (run_job(search(rounds), execution) for rounds in (1, 2))
    assert first.games < both.games
    assert both == run_job(search(2), Execution(threads=1))
    assert (
        f"{both.games:,} random games" in drunkard.check(rules, budget=0, checkpoint=path).tried[1]
    )
    with pytest.raises(drunkard.InputError, match="its seed"):
        drunkard.check(rules, budget=0, seed=1, checkpoint=path)


@pytest.mark.parametrize("sent", [signal.SIGINT, signal.SIGKILL])
def test_a_real_process_is_stopped_and_resumed(cli, tmp_path, sent):
    path, words = tmp_path / "job.json", "census --deck 12x1 --json"
    command = [*COMMAND, *words.split(), "--threads", "1", "--checkpoint", path]
    with subprocess.Popen(
        command,
        env=ENVIRONMENT,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        while process.poll() is None and not (
            path.exists() and json.loads(path.read_text())["done"]
        ):
            time.sleep(0.02)
        process.send_signal(sent)
        assert b"Traceback" not in process.communicate()[1]
    assert process.returncode in (130, -signal.SIGKILL, 0)  # 0 on a machine that was quicker
    answer = cli(words, "--checkpoint", path).json
    assert (answer["wins"], answer["endless"]) == (
        [95799429, 95342580],
        287859591,
    )  # as a plain C program counts


def test_a_full_disk_keeps_the_last_checkpoint_and_the_job(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    def fill_disk(done, _):
        if done == 5:
            monkeypatch.setattr(os, "fsync", full)

    path = tmp_path / "job.json"
    monkeypatch.setattr(checkpoint, "_SECONDS_BETWEEN_SAVES", 0)
    with pytest.warns(UserWarning, match="No space left"):
        finished = drunkard.census(RULES, checkpoint=path, progress=fill_disk)
    monkeypatch.undo()
    assert (json.loads(path.read_text())["done"], list(tmp_path.iterdir())) == (4, [path])
    assert drunkard.census(RULES, checkpoint=path) == finished == drunkard.census(RULES)


@pytest.mark.parametrize(
    ("method", "job"),
    [
        *((method, drunkard.census) for method in ("forward", "backward", "lockstep")),
        ("sampling", drunkard.simulate),
        ("search", partial(drunkard.check, budget=600, fresh=True)),
    ],
)
def test_format_1_resumes(tmp_path, method, job):
    path = shutil.copy(SAMPLES / f"checkpoint-format-1-{method}.json", tmp_path / "job.json")
    rules = drunkard.rules(**json.loads(path.read_text())["job"]["rules"])
    resumed, fresh = job(rules, checkpoint=path), job(rules)
    # Another release may find another witness, so only the verdict is compared.
    assert resumed.verdict == fresh.verdict if method == "search" else resumed == fresh


@pytest.mark.parametrize(
    ("damage", "told"),
    [
        (lambda text: text[:200], "damaged"),
        (lambda text: text.replace('"done": 2', '"done": 1'), "checksum"),
        (lambda text: text.replace('"format": 1', '"format": 2'), "format 2"),
        (lambda text: text, "another job: its pickup"),
    ],
)
def test_a_wrong_checkpoint_is_refused_and_left_alone(tmp_path, damage, told):
    text = damage((SAMPLES / "checkpoint-format-1-backward.json").read_text())
    (path := tmp_path / "job.json").write_text(text)
    with pytest.raises(drunkard.InputError, match=told):
        drunkard.census(RULES, checkpoint=path)
    assert path.read_text() == text


def test_counts_and_chunks_pass_64_bits():
    job = CensusPlan(Dealing(drunkard.Rules()), histograms=True).job
    last = job.run(job.chunks - 1)
    huge = last + Tally(covered=2**70)
    assert job.chunks > 2**64
    assert Tally.from_json(json.loads(json.dumps(huge.to_json()))).covered == 2**70 + last.covered


def test_a_cluster_that_loses_a_worker():
    distributed = pytest.importorskip("distributed")
    with (
        distributed.LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address="127.0.0.1:0",
            silence_logs=60,
        ) as cluster,
        distributed.Client(cluster) as client,
    ):
        victims = list(client.run(os.getpid).values())[:1]

        def kill_one(done, _):
            if done == 4:
                os.kill(victims.pop(), signal.SIGKILL)

        address = cluster.scheduler_address
        assert drunkard.census(RULES, scheduler=address, progress=kill_one) == drunkard.census(
            RULES
        )
        assert not victims
        assert drunkard.simulate(RULES, scheduler=address) == drunkard.simulate(RULES)
        built = drunkard.rules(pickup="loser")
        assert drunkard.check(built, budget=600, scheduler=address) == drunkard.check(
            built, budget=600
        )


def test_a_census_goes_on_by_its_stored_method_though_a_faster_one_has_come(tmp_path):
    path = shutil.copy(SAMPLES / "checkpoint-format-1-forward-last-card.json", tmp_path / "a.json")
    rules = drunkard.rules(deck="5x2", short="last-card")
    resumed, fresh = drunkard.census(rules, checkpoint=path), drunkard.census(rules)
    assert (resumed.method, fresh.method) == ("forward", "lockstep")
    for figure in ("wins", "draws", "endless", "longest"):
        assert getattr(resumed, figure) == getattr(fresh, figure)
