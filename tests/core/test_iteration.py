from types import SimpleNamespace

import pytest

from clusterlib.core import best_run
from clusterlib.fast.threads import cores, in_parallel


def countdown(start):
    return (SimpleNamespace(objective=J, start=start) for J in range(start, -1, -1))


def test_the_first_of_equal_runs_is_kept_and_can_be_replayed():
    run = best_run(countdown, [3, 2])
    assert run.last.start == 3 and run.converged
    assert [state.objective for state in run.replay()] == run.history.tolist()


def test_max_iter_cuts_a_run_short():
    run = best_run(countdown, [9, 7], max_iter=2)
    assert run.history.tolist() == [7, 6, 5] and not run.converged


def test_ctrl_c_stops_the_restarts_within_an_iteration():
    seen = []

    def interrupted(start):
        for state in countdown(start):
            seen.append(state.objective)
            if state.objective == 4:
                raise KeyboardInterrupt
            yield state

    with pytest.raises(KeyboardInterrupt):
        best_run(interrupted, [2, 5, 9])
    assert seen == [2, 1, 0, 5, 4]


def test_an_interrupt_gives_the_cores_back():
    def work(item):
        raise KeyboardInterrupt

    with cores() as before:
        pass
    with pytest.raises(KeyboardInterrupt):
        list(in_parallel(work, range(100)))
    with cores() as after:
        assert after == before
