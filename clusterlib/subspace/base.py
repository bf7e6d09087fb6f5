"""What the soft subspace estimators share, and the one that takes any rule."""

from collections.abc import Iterator
from dataclasses import KW_ONLY, dataclass, replace
from typing import Self

import numpy as np

from clusterlib._old.arrays import Data, Labels, Matrix
from clusterlib._old.base import Clusterer
from clusterlib._old.checks import check_data
from clusterlib._old.driver import Run, best_run
from clusterlib._old.moments import Moments
from clusterlib._old.parameters import check_real
from clusterlib._old.seeding import Seed, starting_centers
from clusterlib.subspace.loop import SubspaceState, costs, soft_subspace
from clusterlib.subspace.rules import Rule


@dataclass(eq=False, repr=False)
class SoftSubspace(Clusterer):
    """The parameters and methods of `SubspaceKMeans`, with the rule left open."""

    n_clusters: int = 3
    _: KW_ONLY
    init: str | Data = "k-means++"
    n_init: int = 10
    max_iter: int = 300
    tol: float = 1e-4
    random_state: Seed = None

    def fit(self, X: Data, y: None = None) -> Self:
        """Cluster the rows of X, and return the estimator. `y` is ignored."""
        data = check_data(X)
        self._store(X, data, *self._run(data))
        return self

    def steps(self, X: Data) -> Iterator[SubspaceState]:
        """Yield the states of the run that `fit` would keep, from its start."""
        return self._run(check_data(X))[0].replay()

    def predict(self, X: Data) -> Labels:
        """Return the cluster in which each row costs least, eq. (13.4)."""
        points = Moments(self._check_new_data(X))
        A = self.feature_weights_**self._power
        D2 = costs(points, self.cluster_centers_, A, self._surcharge)
        return D2.argmin(axis=1)

    def _store(
        self, X: Data, data: Matrix, run: Run[SubspaceState], rule: Rule
    ) -> None:
        self._remember_columns(X, data)
        self._record(run)
        self.cluster_centers_ = run.last.centers
        self.feature_weights_ = run.last.weights
        self._power, self._surcharge = rule.power, rule.surcharge

    def _rule(self, X: Matrix) -> Rule:
        raise NotImplementedError

    def _score(self, state: SubspaceState) -> float:
        return state.objective

    def _run(self, X: Matrix) -> tuple[Run[SubspaceState], Rule]:
        # A constant column has no dispersion, and would take all the weight.
        varies = (X[0] != X).any(axis=0)
        varies |= not varies.any()
        kept = X if varies.all() else X.compress(varies, axis=1)
        rule, tol = self._rule(kept), check_real(self.tol, "tol")

        def method(start: Matrix) -> Iterator[SubspaceState]:
            for state in soft_subspace(kept, start[:, varies], rule, tol):
                if kept is not X:
                    centers, W = np.tile(X[0], (len(start), 1)), np.zeros(start.shape)
                    centers[:, varies], W[:, varies] = state.centers, state.weights
                    state = replace(state, centers=centers, weights=W)
                yield state

        starts = starting_centers(
            X, self.n_clusters, self.init, self.n_init, self.random_state
        )
        return best_run(method, starts, self.max_iter, self._score, cells=X.size), rule
