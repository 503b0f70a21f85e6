"""How much memory this process may still take, on its machine and within its container."""

import os
from collections.abc import Iterator
from pathlib import Path, PurePosixPath


def available_memory(root: Path = Path("/")) -> int:
    """In bytes: what the machine has free, or less if a control group of Linux allows less.

    `root` is the folder that holds /proc and /sys.
    """
    import psutil

    free = int(psutil.virtual_memory().available)
    rooms = (room for group in _groups(root) for room in _rooms(group))
    return max(0, min([free, *rooms]))


def _groups(root: Path) -> Iterator[Path]:
    """The folders of this process's control group and of those above it, whose limits bind too."""
    own = {}
    for line in _lines(root / "proc/self/cgroup"):
        _, controllers, path = line.split(":", 2)
        if not controllers:
            own["cgroup2"] = PurePosixPath(path)
        elif "memory" in controllers.split(","):
            own["cgroup"] = PurePosixPath(path)
    for line in _lines(root / "proc/self/mountinfo"):
        mount, _, system = line.partition(" - ")
        if (group := own.get(system.partition(" ")[0])) is None:
            continue
        # A container sees only a part of the tree, which begins at the group `top`.
        top, folder = mount.split()[3:5]
        for each in (group, *group.parents):
            if each.is_relative_to(top):
                yield root / folder.lstrip("/") / each.relative_to(top)


def _rooms(group: Path) -> Iterator[int]:
    """What is left under each limit of a group. Cached files give way, so they count as free."""
    counts = {name: int(size) for name, size in map(str.split, _lines(group / "memory.stat"))}
    if (used := _number(group / "memory.current")) is not None:  # version 2
        cached = counts.get("active_file", 0) + counts.get("inactive_file", 0)
        limits = [_number(group / "memory.max")]
    elif (used := _number(group / "memory.usage_in_bytes")) is not None:  # version 1
        cached = counts.get("total_active_file", 0) + counts.get("total_inactive_file", 0)
        limits = [_number(group / "memory.limit_in_bytes"), counts.get("hierarchical_memory_limit")]
    else:
        return
    yield from (limit - used + cached for limit in limits if limit is not None)


def _number(path: Path) -> int | None:
    """None if the file is missing, or says "max" for no limit."""
    text = "".join(_lines(path))
    return int(text) if text.isdecimal() else None


def _lines(path: Path) -> list[str]:
    try:
        return [os.fsdecode(line) for line in path.read_bytes().splitlines()]
    except OSError:
        return []
