"""Reports over many flops, here and on a cluster."""

import os
import signal
import threading
import time

import pytest
import riverrank as rr
from dask.distributed import Client, LocalCluster

RANGES = "QQ+,AK", "JJ-88,AQs"
SPOT = {"pot": 100, "stack": 50, "target": "5%", "flops": 10}


def test_a_cluster_that_loses_a_worker_gives_the_same_report(scratch):
    expected = rr.flop_report(*RANGES, **SPOT)
    assert [row.flop for row in expected.flops] == list(rr.flop_subset(10))

    cluster = LocalCluster(n_workers=2, threads_per_worker=1, dashboard_address=None)
    with cluster, Client(cluster) as client:
        victim, saved_at_the_kill = next(iter(client.run(os.getpid).values())), []

        def kill_part_way():
            while not (saved := list(scratch.glob("out/*.json"))):
                time.sleep(0.005)
            os.kill(victim, signal.SIGKILL)
            saved_at_the_kill.extend(saved)

        threading.Thread(target=kill_part_way, daemon=True).start()
        found = rr.flop_report(*RANGES, **SPOT, client=client, dir="out")
    assert 0 < len(saved_at_the_kill) < 10
    assert found.to_dicts() == expected.to_dicts()

    with pytest.warns(Warning, match="10 of the 10 flops are already"):
        assert rr.flop_report(*RANGES, **SPOT, dir="out") == expected
    with pytest.raises(rr.Error, match="holds another spot"):
        rr.flop_report(*RANGES, **SPOT, dir="out", bets="33%")


def test_a_flop_is_saved_without_its_rivers_unless_they_are_wanted(scratch):
    solution = rr.postflop(*RANGES, board="Ks7h2d", pot=100, stack=150, target="5%")
    solution.save("small.sol")
    solution.save("whole.sol", rivers=True)
    assert 20 * os.path.getsize("small.sol") < os.path.getsize("whole.sol")
    assert rr.Postflop.load("small.sol").decision("x, x, 2c, x, x, 3c").solved_again
