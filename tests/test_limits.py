"""The limits of book/inputs.md, tried in a process that may use little memory."""

import os
import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs RLIMIT_AS")
# A matrix for even the smaller table would take 1.2 GB.
START = """
import resource
import numpy as np
from clusterlib import *
from clusterlib import embedding, hierarchical, metrics, spectral
X, y = datasets.make_blobs(12_000, centers=[[0, 0], [9, 0]], random_state=0)
big, _ = datasets.make_blobs(200_000, random_state=0)
X[:3000] @ X[:3000].T  # BLAS takes its buffers at the first product
used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + 500 * 2**20,) * 2)
"""


def run(program):
    env = os.environ | {"OMP_NUM_THREADS": "1"}
    done = subprocess.run(
        [sys.executable, "-c", START + program], env=env, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_the_cap_bites():
    assert "MemoryError" in run(
        "try: np.ones((12_000, 12_000))\nexcept MemoryError: print('MemoryError')"
    )


def test_input_past_a_limit_is_refused_before_memory_is_taken():
    calls = [
        "metrics.pairwise_distances(big)",
        "metrics.gower_distances(big[:20_001])",
        "metrics.contingency_matrix(range(10**5), range(10**5))",
        "embedding.classical_mds(big, metric='manhattan')",
        "KMedoids().fit(big)",
        "GaussianMixture(3).fit(np.eye(200, 20_000))",
        "spectral.gaussian_graph(big)",
        "spectral.laplacian_spectrum(spectral.neighbor_graph(big[:70_000], 30), 9000)",
        *(
            f"hierarchical.linkage(big, {m!r})"
            for m in ("average", "complete", "centroid")
        ),
    ]
    program = "".join(
        f"try: {call}\nexcept ValueError as e: print(e)\n" for call in calls
    )
    assert [" GB. The limit is" in line for line in run(program).splitlines()] == [
        True
    ] * len(calls)


def test_what_has_no_limit_needs_no_matrix():
    calls = [
        "metrics.silhouette_score(X, y)",
        "metrics.dunn_index(X, y)",
        "ParzenDensity().fit(X).score(X)",
        "hierarchical.cophenetic_correlation(hierarchical.linkage(X), X)",
        "hierarchical.linkage(X, 'single')[-1, 2]",
        "embedding.classical_mds(X).std()",
        "DBSCAN(9).fit(X).labels_.max()",
        "HDBSCAN().fit(X).labels_.max()",
        "HDBSCAN(5000).fit(X).labels_.max()",
        "DBSCAN(1, 5000).fit(X).labels_.max()",
        "MeanShift(2, tol=0.5).fit(X).labels_.max()",
        "SpectralClustering(2).fit(X).labels_.max()",
        "KMeans(1000, init=big[:1000], tol=1e9).fit(big).score(big)",
        "metrics.adjusted_rand_score(np.arange(10**6) % 10**5, np.arange(10**6) // 10)",
    ]
    printed = run("".join(f"print(np.isfinite({call}))\n" for call in calls))
    assert printed.split() == ["True"] * len(calls)
