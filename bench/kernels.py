"""Time thiolscan's kernel beside libsvm, oneDAL and NumPy/SciPy: one core, same model, same sites.

Every peer gets its features ready-made, tries each precision, layout and block size, and keeps its
best time. Its scores must agree with thiolscan's. The NumPy forms start from what thiolscan's
kernels start from: precomputed norms of the vectors, and of the sparse features of the sites.
"""

import argparse
import io
import json
import os
import subprocess
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.datasets import load_svmlight_file

SITES = 20_480
LARGEST_DENSE = 50_000_000  # values in a dense copy of the vectors

Array = Any
Form = tuple[str, Callable[[], Array]]


@dataclass
class Machine:
    vectors: Array
    coefficients: Array
    gamma: float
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
    fields = {words[0]: words[1] for words in map(bytes.split, head.splitlines())}
    if fields[b"kernel_type"] != b"rbf":
        raise SystemExit(f"{model}: the peers here are written for the RBF kernel")
    vectors, coefficients = rows(body)
    sites, _ = rows(first_lines(SITES, program, "features", "-m", model, fasta))
    table = first_lines(SITES + 1, program, "scan", "-q", "-m", model, fasta).splitlines()[1:]
    scores = np.array([float(line.split(b"\t")[3]) for line in table])
    machine = Machine(vectors, coefficients, float(fields[b"gamma"]), float(fields[b"rho"]))
    return machine, sites, scores


def numpy_forms(machine: Machine, sites: Array) -> Iterator[Form]:
    def factors(rows: Array) -> Array:
        return np.exp(-machine.gamma * np.asarray(rows.multiply(rows).sum(axis=1)).ravel())

    full = sites.getnnz(axis=0) > 0.02 * sites.shape[0]
    if full.mean() < 0.1 or sites.nnz < 0.1 * np.prod(sites.shape):
        full[:] = False
    # Centring the dense block keeps the exponentials within single precision.
    origin = sparse.csr_matrix(np.asarray(machine.vectors.mean(axis=0)) * full)
    vectors, sites = (rows - origin[[0] * rows.shape[0]] for rows in (machine.vectors, sites))

    weights = (machine.coefficients * factors(vectors)).astype(np.float32)
    total = weights.sum(dtype=np.float64)
    sparse_factors = factors(sites[:, ~full]).astype(np.float32)
    scaled = (2 * machine.gamma * vectors).T.tocsr().astype(np.float32)
    single = sites.astype(np.float32)
    dense_block = single[:, full].toarray()

    def form(name: str, sums: Callable[..., Array], *parts: Array) -> Iterator[Form]:
        for size in (64, 512, 4096):
            blocks = [[part[first:first + size] for part in parts]
                      for first in range(0, sites.shape[0], size)]

            def run(blocks: list[Array] = blocks) -> Array:
                factor = np.exp(-machine.gamma * np.einsum("ij,ij->i", dense_block, dense_block))
                totals = np.concatenate([sums(*block) for block in blocks])
                return totals * factor * sparse_factors - machine.rho

            yield f"{name}, blocks of {size}", run

    def sparse_sums(block: Array) -> Array:
        products = block @ scaled
        np.expm1(products.data, out=products.data)
        return products @ weights + total

    if single.nnz < 0.1 * np.prod(single.shape):
        yield from form("CSR x CSR, expm1", sparse_sums, single)
    if np.prod(scaled.shape) < LARGEST_DENSE:
        dense = scaled.toarray()

        def dense_sums(block: Array) -> Array:
            products = block @ dense
            return np.exp(products, out=products) @ weights

        yield from form("CSR x dense, exp", dense_sums, single)
        if dense.shape[0] <= 500:
            yield from form("sgemm, exp", dense_sums, single.toarray())
            upper, lower = dense[full], dense[~full]

            def mixed_sums(left: Array, right: Array) -> Array:
                products = left @ upper
                products += right @ lower
                return np.exp(products, out=products) @ weights

            yield from form("sgemm + CSR x dense, exp", mixed_sums, dense_block, single[:, ~full])


def onedal_forms(machine: Machine, sites: Array) -> Iterator[Form]:
    from onedal.svm import SVC

    for precision in (np.float32, np.float64):
        for layout in ("CSR", "dense") if sites.shape[1] <= 500 else ("CSR",):

            def convert(rows: Array) -> Array:
                rows = sparse.csr_matrix(rows, dtype=precision)
                return rows if layout == "CSR" else rows.toarray()

            rows = convert(sites)
            peer = SVC(kernel="rbf", gamma=machine.gamma)
            peer.fit(rows[:64], (np.arange(64) % 2).astype(precision), class_count=2)
            peer.support_vectors_ = convert(machine.vectors)
            peer.dual_coef_ = machine.coefficients[np.newaxis].astype(precision)
            peer.intercept_ = np.array([-machine.rho], dtype=precision)
            peer._onedal_model = None

            def run(peer: Any = peer, rows: Array = rows) -> Array:
                return np.asarray(peer.decision_function(rows)).ravel()

            yield f"{layout}, {precision.__name__}", run


def best(forms: Iterator[Form], expected: Array) -> tuple[float, str]:
    rates = []
    for name, run in forms:
        error = np.abs(run() - expected).max()
        if not error < 5e-3:
            raise SystemExit(f"{name} disagrees with thiolscan by {error}")
        deadline = time.perf_counter() + 0.5
        while (start := time.perf_counter()) < deadline:
            run()
            rates.append((len(expected) / (time.perf_counter() - start), name))
    return max(rates)


def our_rates(build: str, fasta: str, model: str) -> dict[str, float]:
    report = output_of(f"{build}/thiolscan_bench", fasta, model, "--benchmark_format=json",
                       "--benchmark_filter=^(features|kernel|libsvm)/",
                       "--benchmark_repetitions=3")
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
                 "oneDAL": best(onedal_forms(machine, sites), scores),
                 "NumPy/SciPy": best(numpy_forms(machine, sites), scores)}
        with_features = 1 / (1 / ours["kernel"] + 1 / ours["features"])
        print(f"{model}: {machine.vectors.shape[0]} vectors, {sites.shape[1]} features")
        print(f"  {'thiolscan':12}{ours['kernel']:12,.0f} sites/s "
              f"({with_features:,.0f} with its features)")
        for peer, (rate, setting) in peers.items():
            print(f"  {peer:12}{rate:12,.0f} sites/s {ours['kernel'] / rate:8.1f}x  {setting}")


if __name__ == "__main__":
    main()
