"""The library's limits on size and magnitude, in one place."""

LARGEST_VALUE = 1e100
LARGEST_NUMBER = 1e300  # for the scalers, which must be able to take a difference
SMALLEST_SPREAD = 1e-100
MOST_EDGES_DRAWN = 200_000
MOST_LABELS_DRAWN = 1000  # along a side of a heat map
MOST_FRAMES = 100  # in a stepper; each adds some 30 kB to the page
MOST_ROWS_SHOWN = 60  # of a Table
WEIGHTLESS = 1e-200  # times a coordinate, a smaller weight could round to zero
LARGEST_BETA = 1e6  # beyond it, rounding blurs the weights of a collaboration
MAX_MATRIX_SIDE = 20_000  # 3.2 GB of float64
MAX_COVARIANCE_SIDE = 10_000  # EM holds several copies of the covariances


def check_matrix_size(
    rows: int, columns: int, purpose: str, instead: str, side: int = MAX_MATRIX_SIDE
) -> None:
    """Refuse a matrix past the limit, before any of it is allocated."""
    if rows * columns > side**2:
        raise ValueError(
            f"{purpose} needs a {rows:,} × {columns:,} matrix, which takes "
            f"{8 * rows * columns / 1e9:,.1f} GB. The limit is {side:,} × "
            f"{side:,}. {instead}"
        )
