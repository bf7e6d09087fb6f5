"""The kit from which every method is built, and with which you can build your own."""

from clusterlib.core.base import Clusterer
from clusterlib.core.iteration import best_run, has_settled
from clusterlib.core.seeding import starting_centers
from clusterlib.core.validation import check_data

__all__ = ["Clusterer", "best_run", "check_data", "has_settled", "starting_centers"]
