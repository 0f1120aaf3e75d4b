"""Time `thiolscan evaluate` beside scikit-learn's SVC: same folds, features, sites and grid.

The peer gets its features ready-made, a large kernel cache and every core. It trains on all the
training sites at once, so the data is first cut to a size at which thiolscan does the same.
"""

import argparse
import csv
import io
import json
import random
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any

import numpy as np
from joblib import Parallel, delayed
from sklearn.datasets import load_svmlight_file
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import GridSearchCV, StratifiedGroupKFold
from sklearn.svm import SVC

GAMMA = 0.003


def read_table(text: str) -> list[dict[str, str]]:
    return list(csv.DictReader(io.StringIO(text), delimiter="\t"))


def peer_scores(sites: Any, labels: Any, groups: Any, test: Any, costs: list[float]) -> Any:
    peer = SVC(C=costs[0], gamma=GAMMA, class_weight="balanced", cache_size=2000)
    if len(costs) > 1:
        peer = GridSearchCV(peer, {"C": costs}, scoring="roc_auc", cv=StratifiedGroupKFold(3))
        peer.fit(sites[~test], labels[~test], groups=groups[~test])
    else:
        peer.fit(sites[~test], labels[~test])
    return peer.decision_function(sites[test])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", default="build")
    parser.add_argument("--data", default="data/glutathione/train")
    options = parser.parse_args()
    fasta = f"{options.data}.fasta"

    def thiolscan(*arguments: str) -> str:
        return subprocess.run([f"{options.build}/thiolscan", *arguments, "-q"], check=True,
                              stdout=subprocess.PIPE, text=True).stdout

    rows = read_table(thiolscan("scan", fasta))
    row_of = {(row["protein"], row["position"]): i for i, row in enumerate(rows)}
    features = load_svmlight_file(io.BytesIO(thiolscan("features", fasta).encode()))[0].toarray()
    header, *lines = Path(f"{options.data}.sites.tsv").read_text().splitlines(keepends=True)
    chance = random.Random(1)
    kept = [line for line in lines if line.split()[2] == "1" or chance.random() < 0.5]

    for costs in ([0.5], [0.125, 0.5, 2.0]):
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "sites").write_text(header + "".join(kept))
            start = time.perf_counter()
            ours = json.loads(thiolscan(
                "evaluate", fasta, "--sites", f"{folder}/sites", "--scores", f"{folder}/scores",
                "--cost", ",".join(map(str, costs)), "--gamma", str(GAMMA), "--json"))
            our_time = time.perf_counter() - start
            scored = read_table(Path(folder, "scores").read_text())

        sites = features[[row_of[row["protein"], row["position"]] for row in scored]]
        labels, groups, folds = (np.array([int(row[key]) for row in scored])
                                 for key in ("label", "group", "fold"))
        tests = [folds == fold for fold in np.unique(folds)]
        start = time.perf_counter()
        parts = Parallel(n_jobs=-1, prefer="threads")(
            delayed(peer_scores)(sites, labels, groups, test, costs) for test in tests)
        peer_time = time.perf_counter() - start
        peer_auc = roc_auc_score(np.concatenate([labels[test] for test in tests]),
                                 np.concatenate(parts))
        print(f"{len(labels)} sites, C in {costs}: thiolscan {our_time:.1f} s "
              f"(AUC {ours['auc']:.3f}), scikit-learn {peer_time:.1f} s (AUC {peer_auc:.3f}), "
              f"{peer_time / our_time:.1f}x")


if __name__ == "__main__":
    main()
