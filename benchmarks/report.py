"""Keep the latest results in results.csv, and write them into the performance page."""

import re
from pathlib import Path

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from scipy.stats import gmean

RESULTS = Path(__file__).with_name("results.csv")
BOOK = Path(__file__).parent.parent / "book"
# A feature's name may start with its section. The rest count towards the overall ratio.
SECTIONS = ["aside", "alone", "growth", "unseen"]


def store(feature, results, order):
    """Replace one feature's rows."""
    new = pd.DataFrame(results).assign(feature=feature)
    old = pd.read_csv(RESULTS) if RESULTS.exists() else new
    rows = dict(iter(old.groupby("feature"))) | {feature: new}
    table = pd.concat(
        [rows[name].dropna(axis=1, how="all") for name in order if name in rows]
    )
    table.reindex(columns=["feature", *results[0]._fields]).to_csv(
        RESULTS, index=False, float_format="%.4g"
    )


def markdown(header, rows, numbers):
    """Return a table, with these columns aligned as numbers."""
    rule = ["--:" if j in numbers else "---" for j in range(len(header))]
    return "\n".join("| " + " | ".join(row) + " |" for row in [header, rule, *rows])


def rounded(x):
    """Write two digits, or a whole number."""
    return f"{x:,.0f}" if x >= 9.95 else f"{x:.1f}" if x >= 0.995 else f"{x:.2f}"


def ratios(table):
    """Tabulate each feature's mean ratio, its worst, and its longest case."""
    rows = []
    for name, part in table.groupby("name", sort=False):
        worst, long = part.loc[part.ratio.idxmin()], part.loc[part.peer_ms.idxmax()]
        rows.append(
            [
                name,
                f"**{rounded(gmean(part.ratio))}**",
                rounded(worst.ratio),
                long.case,
                rounded(long.ms),
                f"{rounded(long.mb)} / {rounded(long.peer_mb)}",
            ]
        )
    header = ["Job", "Ratio", "Worst", "Longest case", "Our ms", "MB, ours / theirs"]
    return markdown(header, rows, numbers={1, 2, 4, 5})


def cases(table):
    """Tabulate single cases beside their peers."""
    rows = [
        [r.name, r.case, rounded(r.ms), r.peer, rounded(r.ratio)]
        for r in table.itertuples()
    ]
    return markdown(["Job", "Case", "Our ms", "Peer", "Ratio"], rows, numbers={2, 4})


def alone(table):
    """Tabulate the longest case of each feature that has no peer."""
    longest = table.loc[table.groupby("name", sort=False).ms.idxmax()]
    rows = [
        [r.name, r.case, rounded(r.ms), rounded(r.mb)] for r in longest.itertuples()
    ]
    return markdown(["Job", "Longest case", "ms", "MB"], rows, numbers={2, 3})


def growth(table):
    """Tabulate the powers of n that time and memory follow, from two sizes."""
    rows = []
    for name, part in table.groupby("name", sort=False):
        n = [int(case.split()[0].replace(",", "")) for case in part.case]
        powers = (np.polyfit(np.log(n), np.log(part[y]), 1)[0] for y in ("ms", "mb"))
        last = part.iloc[-1]
        rows.append(
            [
                name,
                last.case,
                rounded(last.ms),
                rounded(last.mb),
                *(f"{p:.1f}" for p in powers),
            ]
        )
    header = ["Job", "Larger table", "ms", "MB", "Power, time", "Power, memory"]
    return markdown(header, rows, numbers={2, 3, 4, 5})


def draw(table):
    """Draw every case's ratio, a row for each feature."""
    means = table.groupby("name").ratio.agg(gmean).sort_values()
    figure = Figure((7.8, 0.2 * len(means) + 1), layout="constrained")
    ax = figure.subplots()
    heights, long = means.index.get_indexer(table.name), table.peer_ms > 20
    ax.plot(
        table.ratio[long], heights[long], "o", ms=4, color="#0072B2", label="a case"
    )
    ax.plot(
        table.ratio[~long],
        heights[~long],
        "o",
        ms=4,
        color="#0072B2",
        mfc="none",
        label="the peer takes under 20 ms",
    )
    ax.plot(means, range(len(means)), "|", ms=10, mew=2, color="#D55E00", label="mean")
    ax.axvline(1, color="k", lw=1)
    ax.set(xscale="log", xlabel="the fastest peer's time ÷ ours", ylim=(-1, len(means)))
    ax.set_xticks(
        [0.1, 0.3, 1, 3, 10, 30, 100], ["0.1", "0.3", "1", "3", "10", "30", "100"]
    )
    ax.set_yticks(range(len(means)), means.index, fontsize=8)
    ax.grid(axis="y", alpha=0.25)
    figure.legend(loc="outside upper right", ncols=3, fontsize=8, frameon=False)
    figure.savefig(BOOK / "_static" / "performance.png", dpi=192, facecolor="white")


def write_page():
    """Rewrite what stands between the marks in book/performance.md, and the figure."""
    table = pd.read_csv(RESULTS)
    table[["section", "name"]] = table.feature.str.extract(
        f"(?:({'|'.join(SECTIONS)}): )?(.*)"
    )
    table["ratio"] = table.peer_ms / table.ms
    part = {name: table[table.section.fillna("") == name] for name in ["", *SECTIONS]}
    counted, unseen = part[""], part["unseen"]
    means = counted.groupby("name").ratio.agg(gmean)
    long = pd.concat([counted, unseen]).query("peer_ms > 20")
    pieces = {
        "summary": (
            f"Over {len(means)} jobs, the geometric mean of the ratios is "
            f"**{gmean(means):.1f}** and the median is {means.median():.1f}. On "
            f"{len(unseen)} further cases, whose shapes played no part in tuning, the "
            f"geometric mean is {gmean(unseen.ratio):.1f}. Of the {len(long)} cases "
            f"on which the peer takes over 20 ms, we lose {sum(long.ratio < 1)}."
        ),
        "ratios": ratios(counted),
        "losses": cases(long[long.ratio < 1]),
        "unseen": ratios(unseen),
        "aside": ratios(part["aside"]),
        "alone": alone(part["alone"]),
        "growth": growth(part["growth"]),
    }
    page = BOOK / "performance.md"
    marks = r"(<!-- (\w+) -->\n).*?(<!-- end -->)"
    text = re.sub(
        marks,
        lambda m: f"{m[1]}\n{pieces[m[2]]}\n\n{m[3]}",
        page.read_text("utf-8"),
        flags=re.DOTALL,
    )
    page.write_text(text, "utf-8")
    draw(counted)
