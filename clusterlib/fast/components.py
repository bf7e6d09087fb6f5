"""The connected components of the graph that joins all pairs of close points."""


import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from clusterlib.core.arrays import Labels


def components(n: int, i: Labels, j: Labels) -> Labels:
    """Label the connected components of n vertices with edges from i to j."""
    graph = coo_array((np.ones(len(i), bool), (i, j)), shape=(n, n))
    return connected_components(graph, directed=False)[1]
