"""Every worker of a cluster must run our version."""

import sys

import pytest

import drunkard


def test_a_worker_that_joins_late_is_checked_too():
    distributed = pytest.importorskip("distributed")
    from drunkard.jobs.cluster import cluster_pool

    def become_another_version():
        __import__("drunkard").__version__ = "0.0.1"

    settings = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "silence_logs": 60}
    with (
        distributed.LocalCluster(n_workers=1, threads_per_worker=1, **settings) as cluster,
        distributed.Client(cluster) as client,
        cluster_pool(cluster.scheduler_address) as pool,
    ):
        assert pool.submit(abs, -3)(None) == 3
        client.restart()
        client.run(become_another_version)
        with pytest.raises(drunkard.InputError, match=r"has drunkard 0\.0\.1"):
            pool.submit(sys.exit, 1)(None)
