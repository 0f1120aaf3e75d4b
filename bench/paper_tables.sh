#!/bin/bash
# Prints the figures of docs/first-paper.md: the paper's four comparisons, on both site lists and under
# both protocols. Run it from the top of the checkout.
set -euo pipefail

for sites in literature train; do
    for protocol in paper grouped; do
        for comparison in encodings windows kernels classifiers; do
            echo "== $sites, $protocol, $comparison"
            "${BUILD:-build}/thiolscan" evaluate data/glutathione/train.fasta --quiet \
                --sites "data/glutathione/$sites.sites.tsv" --protocol $protocol --compare $comparison \
                --recipe triplet --select 71 --cost auto --gamma auto | sed -n '/^Variant/,$p'
        done
    done
done

echo "== 233 real windows with 75 random positives: the AUC under each protocol, ten times"
for seed in $(seq 10); do
    sites=$(tail -n +2 data/glutathione/train.sites.tsv | python3 -c '
import random, sys
rows = random.Random(int(sys.argv[1])).sample([line.split() for line in sys.stdin], 233)
print("\n".join(f"{row[0]} {row[1]} {int(i < 75)}" for i, row in enumerate(rows)))' "$seed")
    for protocol in paper grouped; do
        "${BUILD:-build}/thiolscan" evaluate data/glutathione/train.fasta --quiet --sites - --protocol $protocol \
            --recipe triplet --select 71 --cost auto --gamma auto --negatives-per-positive all <<<"$sites" |
            awk '/^AUC/ {printf "%s ", $2}'
    done
    echo
done
