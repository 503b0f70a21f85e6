"""The memory that is free, on a machine and in control groups."""

from types import SimpleNamespace

import psutil
import pytest

import drunkard
from drunkard.backends.compiled.implicit import engine as implicit
from drunkard.base.memory import available_memory

MACHINE = 10_000
NO_LIMIT_IN_V1 = 9223372036854771712
OTHER_MOUNTS = (
    "21 1 8:1 / / rw,relatime shared:1 - ext4 /dev/sda1 rw\n"
    "37 36 0:33 / /sys/fs/cgroup/cpu rw - cgroup cgroup rw,cpu\n"
)


@pytest.fixture
def free(tmp_path, monkeypatch):
    """What is available to a process with these groups, this mount and these files under it."""
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(available=MACHINE))

    def available(groups, system, files, top="/"):
        mounts = f"{OTHER_MOUNTS}40 36 0:36 {top} /sys/fs/cgroup/m rw shared:9 - {system} none rw"
        texts = {f"sys/fs/cgroup/m/{name}": text for name, text in files.items()}
        for name, text in (
            texts | {"proc/self/cgroup": groups, "proc/self/mountinfo": mounts}
        ).items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(f"{text}\n")
        return available_memory(tmp_path)

    return available


def v1(folder, limit, used, stat="cache 0"):
    names = ("memory.limit_in_bytes", "memory.usage_in_bytes", "memory.stat")
    return {f"{folder}/{name}": text for name, text in zip(names, (limit, used, stat), strict=True)}


def v2(folder, limit, used, stat="file 0"):
    names = ("memory.max", "memory.current", "memory.stat")
    return {f"{folder}/{name}": text for name, text in zip(names, (limit, used, stat), strict=True)}


@pytest.mark.usefixtures("free")
def test_a_system_with_no_control_groups_has_the_memory_of_its_machine(tmp_path):
    assert available_memory(tmp_path) == MACHINE


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (v2("a/b", 500, 100), 400),
        (v2("a/b", "max", 100), MACHINE),
        (v2("a/b", 10 * MACHINE, 100), MACHINE),
        (v2("a/b", 500, 600), 0),
        (v2("a/b", 500, 450, "anon 100\nshmem 50\nactive_file 100\ninactive_file 200"), 350),
        (v2("a/b", "max", 100) | v2("a", 900, 700), 200),
        (v2("a/b", 500, 100) | v2("a", 900, 200) | v2(".", 1000, 950), 50),
        (v2("a/other", 500, 100), MACHINE),
    ],
)
def test_the_tightest_group_of_version_2_decides(free, files, expected):
    assert free("0::/a/b", "cgroup2", files) == expected


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (v1("a/b", 500, 100), 400),
        (v1("a/b", NO_LIMIT_IN_V1, 100), MACHINE),
        (v1("a/b", 500, 450, "inactive_file 1\ntotal_active_file 20\ntotal_inactive_file 30"), 100),
        (v1("a/b", NO_LIMIT_IN_V1, 100) | v1("a", 900, 700), 200),
        (v1("a/b", NO_LIMIT_IN_V1, 100, "hierarchical_memory_limit 800"), 700),
        (v1("other", 500, 100), MACHINE),
    ],
)
def test_the_tightest_group_of_version_1_decides(free, files, expected):
    assert free("5:cpu,cpuacct:/other\n4:memory:/a/b\n0::/", "cgroup", files) == expected


def test_a_container_sees_its_own_group_at_the_top(free):
    assert free("0::/", "cgroup2", v2(".", 500, 100)) == 400
    files = v1(".", 500, 100) | v1("job", 300, 50)
    assert free("4:memory:/docker/1f/job", "cgroup", files, top="/docker/1f") == 250


def test_this_machine_has_some_memory_and_no_more_than_all():
    assert 0 < available_memory() <= psutil.virtual_memory().total


def test_bounds_are_refused_that_would_not_fit_in_the_container(monkeypatch):
    monkeypatch.setattr(implicit, "available_memory", lambda: 3 * 10**6)
    with pytest.raises(drunkard.LimitError, match="3 MB are free"):
        drunkard.odds(drunkard.rules(deck="10x1", pickup="random"), numeric=True)
