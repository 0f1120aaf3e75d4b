"""Time thiolscan's kernel beside libsvm, oneDAL and NumPy/SciPy: one core, same model, same sites.

Every peer gets its features ready-made, tries each precision, layout and block size, and keeps its
best time. Its scores must agree with thiolscan's. The NumPy forms start from what thiolscan's
kernels start from: precomputed norms of the vectors, and of the sparse features of the sites; and
for a linear model, one summed vector.
"""

import argparse
import io
import json
import os
import subprocess
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.datasets import load_svmlight_file

SITES = 20_480
TRIAL_SITES = 4096  # enough to tell which of a peer's forms are worth timing
LARGEST_DENSE = 50_000_000  # values in a dense copy of the vectors

Array = Any
Form = tuple[str, Callable[[], Array]]


@dataclass
class Machine:
    vectors: Array
    coefficients: Array
    kernel: str
    gamma: float
    coef0: float
    degree: int
    rho: float


def output_of(*command: str) -> bytes:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout


def first_lines(count: int, *command: str) -> bytes:
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        assert process.stdout is not None
        return b"".join(line for line, _ in zip(process.stdout, range(count)))


def load(program: str, fasta: str, model: str) -> tuple[Machine, Array, Array]:
    width = len(output_of(program, "features", "-m", model, "--names").splitlines())

    def rows(text: bytes) -> Array:
        return load_svmlight_file(io.BytesIO(text), n_features=width, zero_based=False)

    head, body = output_of(program, "model", "export", model).split(b"\nSV\n")
    fields = {words[0]: words[1] for words in map(str.split, head.decode().splitlines())}
    vectors, coefficients = rows(body)
    sites, _ = rows(first_lines(SITES, program, "features", "-m", model, fasta))
    table = first_lines(SITES + 1, program, "scan", "-q", "-m", model, fasta).splitlines()[1:]
    scores = np.array([float(line.split(b"\t")[3]) for line in table])
    machine = Machine(vectors, coefficients, fields["kernel_type"], float(fields.get("gamma", 1)),
                      float(fields.get("coef0", 0)), int(fields.get("degree", 1)),
                      float(fields["rho"]))
    return machine, sites, scores


def linear_forms(machine: Machine, sites: Array, real: Any) -> Iterator[Form]:
    weights = (machine.coefficients @ machine.vectors).astype(real)
    layouts = {"CSR": sites.astype(real)}
    if sites.shape[1] <= 500:
        layouts |= {f"gemv, order {order}": layouts["CSR"].toarray(order) for order in "CF"}
    for name, rows in layouts.items():

        def run(rows: Array = rows) -> Array:
            return rows @ weights - machine.rho

        yield name, run


def numpy_forms(machine: Machine, sites: Array, real: Any) -> Iterator[Form]:
    if machine.kernel == "linear":
        yield from linear_forms(machine, sites, real)
        return
    rbf = machine.kernel == "rbf"

    def factors(rows: Array) -> Array:
        norms = np.asarray(rows.multiply(rows).sum(axis=1)).ravel()
        return np.exp(-machine.gamma * rbf * norms)

    def kernel(products: Array) -> Array:
        if rbf:
            return np.exp(products, out=products)
        products += real(machine.coef0)
        power = products * products if machine.degree > 1 else products
        for _ in range(machine.degree - 2):
            power *= products
        return power

    full = sites.getnnz(axis=0) > 0.02 * sites.shape[0]
    if full.mean() < 0.1 or sites.nnz < 0.1 * np.prod(sites.shape):
        full[:] = False
    # Centring the dense block keeps the exponentials within single precision.
    origin = sparse.csr_matrix(np.asarray(machine.vectors.mean(axis=0)) * full * rbf)
    vectors, sites = (rows - origin[[0] * rows.shape[0]] for rows in (machine.vectors, sites))

    weights = (machine.coefficients * factors(vectors)).astype(real)
    at_zero = kernel(np.zeros(1, real))
    total = at_zero * weights.sum(dtype=np.float64)
    sparse_factors = factors(sites[:, ~full]).astype(real)
    scaled = ((2 if rbf else 1) * machine.gamma * vectors).T.tocsr().astype(real)
    cast = sites.astype(real)
    dense_block = cast[:, full].toarray()

    def form(name: str, sums: Callable[..., Array], *parts: Array) -> Iterator[Form]:
        for size in (16, 64, 512, 4096):
            blocks = [[part[first:first + size] for part in parts]
                      for first in range(0, sites.shape[0], size)]

            def run(blocks: list[Array] = blocks) -> Array:
                totals = np.concatenate([sums(*block) for block in blocks])
                if rbf:
                    norms = np.einsum("ij,ij->i", dense_block, dense_block)
                    totals *= np.exp(-machine.gamma * norms) * sparse_factors
                return totals - machine.rho

            yield f"{name}, blocks of {size}", run

    def sparse_sums(block: Array) -> Array:
        products = block @ scaled
        products.data = kernel(products.data)
        products.data -= at_zero
        return products @ weights + total

    if cast.nnz < 0.1 * np.prod(cast.shape):
        yield from form("CSR x CSR", sparse_sums, cast)
    if np.prod(scaled.shape) >= LARGEST_DENSE:
        return
    dense = scaled.toarray()
    upper, lower = dense[full], dense[~full]

    def dense_sums(block: Array) -> Array:
        return kernel(block @ dense) @ weights

    def mixed_sums(left: Array, right: Array) -> Array:
        products = left @ upper
        products += right @ lower
        return kernel(products) @ weights

    yield from form("CSR x dense", dense_sums, cast)
    if dense.shape[0] <= 500:
        yield from form("gemm", dense_sums, cast.toarray())
    if full.any() and not full.all():
        yield from form("gemm + CSR x dense", mixed_sums, dense_block, cast[:, ~full])


def onedal_forms(machine: Machine, sites: Array, real: Any) -> Iterator[Form]:
    from onedal.svm import SVC

    for layout in ("CSR", "dense") if sites.shape[1] <= 500 else ("CSR",):

        def convert(rows: Array) -> Array:
            rows = sparse.csr_matrix(rows, dtype=real)
            return rows if layout == "CSR" else rows.toarray()

        rows = convert(sites)
        peer = SVC(kernel=machine.kernel.removesuffix("nomial"), gamma=machine.gamma,
                   coef0=machine.coef0, degree=machine.degree)
        peer.fit(rows[:64], (np.arange(64) % 2).astype(real), class_count=2)
        peer.support_vectors_ = convert(machine.vectors)
        peer.dual_coef_ = machine.coefficients[np.newaxis].astype(real)
        peer.intercept_ = np.array([-machine.rho], dtype=real)
        peer._onedal_model = None

        def run(peer: Any = peer, rows: Array = rows) -> Array:
            return np.asarray(peer.decision_function(rows)).ravel()

        yield layout, run


def rate(run: Callable[[], Array], seconds: float) -> float:
    rates: list[float] = []
    deadline = time.process_time() + seconds
    while (start := time.process_time()) < deadline or not rates:
        rates.append(len(run()) / (time.process_time() - start))
    return max(rates)


def best(forms: Callable[[Array, Any], Iterator[Form]], sites: Array,
         expected: Array) -> tuple[float, str]:
    """Double precision gets its turn only where single precision gives wrong scores."""
    def agrees(scores: Array) -> bool:
        return bool(np.allclose(scores, expected, rtol=5e-3, atol=5e-3))

    for real in (np.float32, np.float64):
        trials = {name: rate(run, 0.03) for name, run in forms(sites[:TRIAL_SITES], real)}
        rates = [(rate(run, 0.4), f"{name}, {real.__name__}") for name, run in forms(sites, real)
                 if trials.get(name, 0) > 0.7 * max(trials.values()) and agrees(run())]
        if rates:
            return max(rates)
    raise SystemExit("a peer disagrees with thiolscan")


def our_rates(build: str, fasta: str, model: str) -> dict[str, float]:
    report = output_of(f"{build}/thiolscan_bench", fasta, model, "--benchmark_format=json",
                       "--benchmark_filter=^(features|kernel|libsvm)/",
                       "--benchmark_repetitions=4", "--benchmark_min_time=0.1")
    rates: dict[str, float] = {}
    for run in json.loads(report)["benchmarks"]:
        if run["run_type"] == "iteration":
            stage = run["name"].split("/")[0]
            rates[stage] = max(rates.get(stage, 0), run["items_per_second"])
    return rates


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("fasta")
    parser.add_argument("models", nargs="*", default=["glutathione", "triplet"])
    parser.add_argument("--build", default="build")
    options = parser.parse_args()
    if len(os.sched_getaffinity(0)) != 1:
        parser.error("run this on one core: taskset -c 0 python ...")

    for model in options.models:
        machine, sites, scores = load(f"{options.build}/thiolscan", options.fasta, model)
        ours = our_rates(options.build, options.fasta, model)
        peers = {"libsvm": (ours["libsvm"], "svm_predict_values"),
                 "oneDAL": best(partial(onedal_forms, machine), sites, scores),
                 "NumPy/SciPy": best(partial(numpy_forms, machine), sites, scores)}
        with_features = 1 / (1 / ours["kernel"] + 1 / ours["features"])
        print(f"{model}: {machine.vectors.shape[0]} vectors, {sites.shape[1]} features")
        print(f"  {'thiolscan':12}{ours['kernel']:12,.0f} sites/s "
              f"({with_features:,.0f} with its features)")
        for peer, (speed, setting) in peers.items():
            print(f"  {peer:12}{speed:12,.0f} sites/s {ours['kernel'] / speed:8.1f}x  {setting}",
                  flush=True)


if __name__ == "__main__":
    main()
