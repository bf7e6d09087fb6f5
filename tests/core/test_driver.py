from concurrent.futures import ThreadPoolExecutor
from threading import Barrier, Event
from types import SimpleNamespace

import pytest
from threadpoolctl import threadpool_limits

from clusterlib._old import parallel
from clusterlib._old.driver import LONG_CALLS, best_run


def test_ctrl_c_stops_threaded_restarts_within_an_iteration(monkeypatch):
    busy, leaving, later = Barrier(3, timeout=60), Event(), []

    class Pool(ThreadPoolExecutor):
        def shutdown(self, *args, **options):
            leaving.set()
            super().shutdown(*args, **options)

    def method(start):  # is in mid-iteration until the caller begins to leave
        busy.wait()
        leaving.wait(60)
        while True:
            later.append(start)
            yield SimpleNamespace(objective=0)

    def starts():  # runs on the main thread, where Python raises the interrupt
        yield from "ab"
        busy.wait()
        raise KeyboardInterrupt

    monkeypatch.setattr(parallel, "ThreadPoolExecutor", Pool)
    with threadpool_limits(2):
        with parallel.threads() as (_, size):
            if size < 2:
                pytest.skip("NumPy's BLAS has no threads to lend")
        leaving.clear()
        with pytest.raises(KeyboardInterrupt):
            best_run(method, starts(), 1000, cells=LONG_CALLS)
        assert sorted(later) == ["a", "b"]
        run = best_run(lambda J: [SimpleNamespace(objective=J)], [2, 1], 9, cells=10**9)
        assert run.last.objective == 1  # and the next call is not cancelled
