"""Make each slip that a check knows, by editing the solution, and expect its hint."""

import ast
import re

import numpy as np
import pytest

from clusterlib.teach import Case, Exercise
from tests.common import NOTEBOOKS, cells, tagged

# exercise: [(code in the solution, the slip in its place, words of the hint)]
SLIPS = {
    "1.4": [
        ("np.abs(differences).sum(axis=2)", "(differences**2).sum(2)**0.5", "Euclid"),
        ("np.abs(differences)", "differences", "cancel"),
        ("np.abs(differences).sum(axis=2)", "abs(differences.sum(2))", "before"),
        ("axis=2", "axis=1", "over points"),
    ],
    "1.5": [
        ("X - median", "X - X.mean(0)", "the mean"),
        ("[25, 50, 75]", "[0.25, 50, 0.75]", "not 0.25"),
        (", axis=0", "", "pooled"),
    ],
    "2.4": [
        (".mean(axis=0)", ".sum(axis=0)", "sums"),
        ("argmin", "argmax", "farthest"),
        ("** 2).sum", ").__abs__().sum", "Manhattan"),
        (".mean(axis=0)", ".mean()", "single number"),
    ],
    "2.5": [
        ("D2.min(axis=1)", "D2.min(axis=1) ** 0.5", "squares them"),
        (" / nearest.sum()", "", "divided"),
        ("D2.min(axis=1)", "D2[:, -1]", "latest"),
        ("D2.min(axis=1)", "D2.sum(axis=1)", "not the sum"),
    ],
    "3.3": [
        ("(own.sum() - 1)", "own.sum()", "count the point itself"),
        (" / (own.sum() - 1)", "", "a seems to be a total"),
        ("== c].mean()", "== c].sum()", "b seems to be a total"),
        ("min(", "max(", "wrong cluster"),
        ("labels[~own]", "labels", "own cluster"),
        ("== c].mean()", "== c].min()", "nearest point"),
        ("(b - a)", "(a - b)", "sign"),
        ("labels == c", "~own", "pool"),
        ("max(a, b)", "b", "larger of"),
        ("return 0.0", "return 1.0", "not 1"),
        ("own.sum() == 1", "False", "0/0"),
    ],
    "3.4": [
        ("axis=2)", "axis=2) ** 2", "squared"),
        ("np.where(own, np.inf, D)", "D", "own centre"),
        ("labels[:, None]", "D.argmin(1)[:, None]", "need not be"),
        ("(b - a)", "(a - b)", "sign"),
        ("np.maximum(a, b)", "b", "larger of"),
    ],
    "4.3": [
        ("+ 2", "+ 1", "too small by 1"),
        ("+ 2", "", "position"),
        ("np.log(J)", "J", "logarithm"),
        ("argmax", "argmin", "smallest"),
        ("bends.argmax", "abs(bends).argmax", "absolute"),
    ],
    "4.4": [
        (
            "in_first and in_second\n            either += in_first or in_second",
            "in_first == in_second\n            either += 1",
            "apart",
        ),
        ("range(i)", "range(i + 1)", "with itself"),
        ("range(i)", "range(len(first))", "twice"),
        ("both / either", "np.mean(first == second)", "labels themselves"),
        ("both / either", "both / (either + both)", "divisor"),
        ("either += in_first or in_second", "either += 1", "all pairs"),
        ("both / either", "1 - both / either", "Jaccard"),
    ],
    "5.3": [
        ("D ** 2", "D", "squared"),
        ("-0.5 * ", "", "missing"),
        ("-0.5", "0.5", "sign"),
        ("-0.5 * ", "-", "factor 1/2"),
        ("D ** 2", "D @ D", "matrix product"),
        ("2 @ M", "2", "right"),
        ("M @ D", "D", "left"),
    ],
    "5.4": [
        ("[::-1]", "", "smallest"),
        ("[::-1]", "[::-1] ** 0.5", "roots"),
        ("X - X.mean(axis=0)", "X", "mean point"),
    ],
    "6.4": [
        ("/ 2 - expected)", "/ 2)", "divisor too"),
        ("(P1 + P2) / 2", "P1 + P2", "not their sum"),
        ("axis=0", "axis=1", "row sums"),
        ("axis=1", "axis=0", "column sums"),
        ("pairs(N.sum())", "N.sum()", "not of points"),
    ],
    "6.5": [
        ("np.nonzero(N)", "np.indices(N.shape)", "empty cell"),
        ("axis=0)[c]", "axis=1)[g]", "given the class"),
        ("np.log", "np.log2", "natural"),
        ("np.sum(", "-np.sum(", "sign"),
        ("N / N.sum()", "N", "shares"),
        ("p.sum(axis=0)[c] / p[g, c]", "p[g, c] / p.sum(0)[c] / p.sum(1)[g]", "is I"),
        ("p[g, c] * ", "p[g, c] / p.sum(0)[c] / N.shape[1] * ", "its share"),
    ],
    "7.3": [
        ("2 * rise", "apart", "centroid"),
        ("np.sqrt(2 * rise)", "rise", "rise in SSE"),
        ("2 * rise", "rise", "factor 2"),
        ("np.sqrt(2 * rise)", "2 * rise", "root"),
        ("axis=0", "", "mix"),
        ("* apart", "* apart**0.5", "squared"),
        ("len(A) * len(B) / (len(A) + len(B))", "1 / (1 / A.size + 1 / B.size)", "len"),
    ],
    "7.4": [("return row[2]", "return row[3]", "size"), (" + 1", "", "n + t")],
    "8.4": [
        ("1 / (m - 1)", "2 / (m - 1)", "squared already"),
        ("1 / (m - 1)", "-1 / (m - 1)", "turn the ratio"),
        (" / r.sum(axis=1, keepdims=True)", "", "sum to 1"),
        ("(m - 1)", "1", "depend on m"),
        ("D2 > 0", "True", "0/0"),
        ("ratios ** (1", "D2 ** (-1", "use eq. (8.5)"),
    ],
    "8.5": [
        ("U ** m", "U", "to the power m"),
        ("W.sum", "U.sum", "sum of the weights"),
        ("U ** m", "U ** 2", "not always 2"),
        ("[:, None]", "", "its own row"),
    ],
    "9.3": [
        ("(pc - 1 / k) / (1 - 1 / k)", "pc", "PC itself"),
        (" / (1 - 1 / k)", "", "stretch"),
        ("shape[1]", "shape[0]", "columns"),
    ],
    "9.4": [
        ("[~np.eye(len(centers), dtype=bool)]", "", "to itself"),
        (" / len(X)", "", "number of points"),
        ("/ least", "/ least**0.5", "squared"),
        ("U ** m", "U ** 2", "this is S"),
        (".min()", ".max()", "greatest"),
    ],
    "10.3": [
        ("np.mean", "np.sum", "their mean"),
        (" / h ** d", "", "volume too"),
        ("-z2 / 2", "-z2", "factor 1/2"),
        ("h ** d", "h", "power d"),
        ("(d / 2)", "0.5", "depends on d"),
    ],
    "10.4": [
        ("0, bumps).sum(axis=1) / (len(x) - 1)", "bumps, bumps).mean(1)", "itself"),
        ("(len(x) - 1)", "len(x)", "n - 1"),
        (".mean()", ".sum()", "not their sum"),
        ("np.log(densities).mean()", "np.log(densities.mean())", "first"),
    ],
    "11.3": [
        (" / (1 + betas.sum())", "", "number of votes"),
        ("1 + betas", "betas", "1 + b"),
        ("beta * T", "betas.mean() * T", "own coefficient"),
    ],
    "11.4": [
        ("U.T @ other", "other.T @ U", "inverse"),
        ("other[:, best]", "best", "not the order"),
        ("other[:, best]", "other[:, N.argmax(axis=1)]", "one to one"),
    ],
    "12.3": [
        (" * (1 - np.eye(len(K)))", "", "diagonal"),
        (" - K.mean(axis=1, keepdims=True)", "", "mean first"),
        ("np.maximum(Z @ Z.T, 0)", "Z @ Z.T", "must become 0"),
        ("np.maximum(Z @ Z.T, 0)", "abs(Z @ Z.T)", "opposite"),
    ],
    "12.4": [
        (" / np.sqrt(len(a))", "", "standard deviation"),
        ("ddof=1", "", "ddof"),
        ("differences.std(ddof=1)", "np.hypot(a.std(ddof=1), b.std(ddof=1))", "luck"),
    ],
    "13.3": [
        (".sum(axis=0)", ".mean(axis=0)", "variances"),
        (") ** 2)", ").__abs__())", "square"),
        ("C.mean", "X.mean", "own mean"),
    ],
    "13.4": [
        (" + (A * centers ** 2).sum(axis=1)", "", "third"),
        ("2 * X", "X", "factor"),
    ],
    "14.3": [
        ("t - psi", "t + psi", "wrong way"),
        ("** (-p)) - 1", "** -p)", "minus 1"),
        ("t - psi", "-psi", "add it"),
        ("-p * np", "-np", "factor p"),
    ],
    "14.4": [("() / len(S)", "()", "divided by d"), ("> 1", "<= 1", "wrong half")],
    "15.3": [
        ("others > own", "others < own", "highest"),
        ("1 + better", "better", "from 1"),
        (" + tied / 2", "", "share"),
        ("better + tied / 2", "np.argsort(-scores)", "twice"),
    ],
    "15.4": [("abs(signs", "(signs", "either side"), ("- 1e", "+ 1e", "count too")],
    "16.3": [
        ("members[totals.argmin()]", "totals.argmin()", "within members"),
        (".sum(", ".__pow__(2).sum(", "squared"),
        ("[:, members]", "", "cluster's points only"),
    ],
    "16.4": [
        ("x != y", "scaled", "whatever their codes"),
        (".mean()", ".sum()", "the sum"),
        (".mean()", ".sum() / len(x)", "both rows have"),
        ("[shared]", "", "leave out"),
    ],
    "17.3": [
        ("np.log(weights)", "0", "weights"),
        (" - np.log(variances) / 2", "", "lower"),
        (" - logs.max(axis=1, keepdims=True)", "", "largest"),
    ],
    "17.4": [
        (", weights=r", "", "weighted mean"),
        ("r.sum()", "len(r)", "not by n"),
        ("errors.T * r", "errors.T * r**2", "not squared"),
        ("errors.T * r @ errors / r.sum()", "np.cov(X.T, aweights=r)", "np.cov"),
    ],
    "18.4": [
        (">= m", "> m", "counts itself"),
        ("less_equal", "less", "exactly eps"),
        ("close[:, core].any(axis=1)", "close.sum(axis=1) > 1", "not just any"),
    ],
    "18.5": [
        ("m - 1", "m", "m - 1"),
        ("np.maximum(cores, cores[:, None])", "cores", "both points"),
    ],
    "18.6": [
        ("best_total(parents, S, child)", "S[child]", "its own children"),
        ("sum((", "max(0, 0, *(", "Add up"),
        ("max(S[c], below)", "S[c] + below", "not both"),
    ],
    "19.3": [
        ("W[C].sum()", "C.sum()", "vertices"),
        ("W[C].sum()", "W[C][:, C].sum()", "leave"),
    ],
    "19.4": [
        ("] / roots", "]", "this is z"),
        ("Z[:, 1]", "Z[:, 0]", "first vector"),
        ("np.eye(len(W)) - N", "N", "reverse"),
    ],
    "20.3": [
        ("moves[-2:]", "moves[-1:]", "not the longest"),
        ("moves[-2:]", "moves", "not of all"),
        ("moves[-2:]", "moves[:2]", "shortest"),
        ("D[:, 1] - D[:, 0]", "D[:, 1] ** 2 - D[:, 0] ** 2", "squared"),
        ("None] - before", "None] - after", "before the move"),
    ],
    "20.4": [
        (" + sizes @ gaps", "", "differ"),
        ("sizes @ means / sizes.sum()", "means.mean(axis=0)", "weigh"),
        ("sizes @ gaps", "gaps.sum()", "once for each"),
    ],
    "21.3": [
        ("old = np.where(np.isnan(old), medians, old)", "old = new", "not by the new"),
        ("old.std(axis=0)", "old.std(axis=0, ddof=1)", "n − 1"),
        ("nanmedian", "nanmean", "not the mean"),
        ("nanmedian(old", "nanmedian(new", "median of the old"),
    ],
    "21.4": [
        ("1 - within", "within", "within"),
        ("(X - X.mean(axis=0))", "X", "overall mean"),
        ("** 2, axis=0", "** 2", "per feature"),
    ],
}  # fmt: skip


def checks_and_solutions():
    for path in NOTEBOOKS:
        chapter = cells(path)
        for i, cell in enumerate(chapter):
            if tagged(cell, "check"):
                number = re.search(r"exercise (\d+\.\d+)", cell.source)[1]
                yield pytest.param(
                    number, cell.source, chapter[i + 1].source, id=number
                )


@pytest.mark.parametrize(("number", "check", "solution"), list(checks_and_solutions()))
def test_every_slip_gets_its_own_hint(number, check, solution):
    function = next(
        n for n in ast.parse(solution).body if isinstance(n, ast.FunctionDef)
    )
    source, verdicts = ast.unparse(function), []
    for right, wrong, words in SLIPS[number]:
        assert right in source
        scope = {"np": np, "Case": Case, "Exercise": Exercise}
        exec(source.replace(right, wrong), scope)
        exec(check, scope)
        exercise = scope[f"exercise_{number.replace('.', '_')}"]
        verdicts.append(repr(exercise.check(scope[function.name])))
        assert words in verdicts[-1].partition("Hint:")[2]
    for case in exercise.cases:
        for hint in case.slips:
            assert any(hint in verdict for verdict in verdicts), f"untested: {hint}"
