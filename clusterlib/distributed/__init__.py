"""k-means and fuzzy c-means on a Dask array (chapter 20). Needs the extra "dask"."""

from clusterlib.distributed.estimators import DaskFuzzyCMeans, DaskKMeans

__all__ = ["DaskFuzzyCMeans", "DaskKMeans"]
