"""Draw the picture on the cover: python book/tools/cover.py."""

from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np

import clusterlib as cl
from clusterlib import plot
from clusterlib.datasets import make_blobs, make_circles, make_moons
from clusterlib.spectral import neighbor_graph

plot.use_style()
rng = np.random.default_rng(0)
axes = plot.panels(6, columns=3, figsize=(8.4, 5.6))
corners = [[0, 0], [5, 0], [2.5, 4.3]]

X, _ = make_blobs(180, centers=corners, cluster_std=0.8, random_state=0)
model = cl.KMeans(3, random_state=0).fit(X)
plot.decision_regions(model, X, legend=False, title="k-means", ax=axes[0])
tree = cl.hierarchical.linkage(X[::5], "ward")
plot.dendrogram(tree, n_clusters=3, title="Ward's linkage", ax=axes[1])

X, _ = make_blobs(500, centers=corners, cluster_std=1.3, random_state=0)
U = cl.FuzzyCMeans(3, random_state=0).fit(X).memberships_
plot.memberships(X, U, legend=False, title="fuzzy c-means", ax=axes[2])

X, _ = make_blobs(240, centers=[[0, 0], [0, 6], [0, 12]], random_state=0)
X = X @ [[3, 1.5], [-0.4, 0.8]]
model = cl.GaussianMixture(3, n_init=20, random_state=0).fit(X)
plot.ellipses(model, X, legend=False, title="Gaussian mixture", ax=axes[3])

X, _ = make_moons(300, noise=0.05, random_state=0)
X = np.vstack([X, rng.uniform([-1.2, -1.2], [2.2, 1.7], (40, 2))])
plot.clusters(X, cl.DBSCAN().fit_predict(X), legend=False, title="DBSCAN", ax=axes[4])

X, _ = make_circles(240, noise=0.05, factor=0.45, random_state=0)
labels = cl.SpectralClustering(2, random_state=0).fit_predict(X)
W = neighbor_graph(X, 10)
plot.graph(X, W, labels, legend=False, title="spectral clustering", ax=axes[5])

for ax in axes:
    ax.set_axis_off()
plt.savefig(Path(__file__).parents[1] / "_static" / "cover.png")
