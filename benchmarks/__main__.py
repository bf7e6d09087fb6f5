"""Run the benchmarks whose names contain any of the given words, or all of them."""

import os
import sys
import warnings

os.environ["TQDM_DISABLE"] = "1"

from benchmarks import (
    centres,
    fuzzy,
    growth,
    hierarchies,
    kmeans,
    plots,
    real,
    shapes,
    subspaces,
)
from benchmarks.harness import measure
from benchmarks.report import store, write_page

PARTS = [kmeans, centres, hierarchies, fuzzy, subspaces, shapes, plots, real, growth]
FEATURES = {name: jobs for part in PARTS for name, jobs in part.FEATURES.items()}

warnings.simplefilter("ignore", UserWarning)  # the jobs check their own results
print(f"{'':<42}{'ms':>9}{'MB':>8}  {'fastest peer':<17}{'ms':>9}{'MB':>8}{'ratio':>8}")
for name, jobs in FEATURES.items():
    if sys.argv[1:] and not any(word in name for word in sys.argv[1:]):
        continue
    print(name)
    results = []
    for job in jobs():
        results.append(measure(job))
        print(results[-1], flush=True)
    store(name, results, order=list(FEATURES))
write_page()
