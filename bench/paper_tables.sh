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
