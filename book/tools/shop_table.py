"""Make up chapter 21's table: python book/tools/shop_table.py FILE."""

import sys

import numpy as np
import pandas as pd

# Each kind's number of members; its typical visits, basket in euros, distance in km and
# share of spending on offers; and its chances of paying by card, cash and app.
KINDS = [
    (200, [46, 34, 4.0], 0.14, [0.6, 0.2, 0.2]),
    (140, [85, 9, 1.2], 0.20, [0.3, 0.6, 0.1]),
    (100, [7, 80, 22.0], 0.12, [0.8, 0.1, 0.1]),
    (60, [18, 24, 6.0], 0.62, [0.2, 0.2, 0.6]),
]
TITLE = "Farm shop members 2026 (made-up data);;;;;;\n;;;;;;\n"


def members(rng: np.random.Generator) -> pd.DataFrame:
    """Draw the members in random order. Their branch is unrelated to their kind."""
    parts = []
    for n, typical, offers, paying in KINDS:
        visits, basket, distance = rng.lognormal(
            np.log(typical), [0.35, 0.3, 0.5], (n, 3)
        ).T
        columns = {
            "visits": np.ceil(visits).astype(int),
            "basket": basket.round(2),
            "distance": distance.round(1),
            "offers": (100 * rng.beta(25 * offers, 25 * (1 - offers), n)).round(1),
            "payment": rng.choice(["card", "cash", "app"], n, p=paying),
            "branch": rng.choice(["north", "south"], n),
        }
        parts.append(pd.DataFrame(columns))
    table = pd.concat(parts).sample(frac=1, random_state=rng).reset_index(drop=True)
    table.insert(0, "member", 10000 + np.cumsum(rng.integers(1, 20, len(table))))
    for column, share in {"distance": 0.06, "offers": 0.02, "payment": 0.03}.items():
        table.loc[rng.random(len(table)) < share, column] = np.nan
    return table


if __name__ == "__main__":
    table = members(np.random.default_rng(0))
    lines = table.to_csv(
        sep=";", decimal=",", na_rep="?", index=False, lineterminator="\n"
    )
    with open(sys.argv[1], "w", encoding="utf-8", newline="") as file:
        file.write(TITLE + lines)
