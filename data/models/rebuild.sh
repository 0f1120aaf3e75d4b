#!/bin/bash
# Trains the built-in models again. The disulfide models need the folder with chains.fasta and
# chains.sites.tsv (see ../README.md), and are left as they are without it. Rebuild the program afterwards.
#
#     data/models/rebuild.sh [DISULFIDE_FOLDER]
set -euo pipefail
models=$(dirname "$0")

train() {
    "${THIOLSCAN:-$models/../../build/thiolscan}" train "$2.fasta" --sites "$2.sites.tsv" --recipe "$1" \
        -o "$models/$1.model"
}
train glutathione "$models/../glutathione/train"
train triplet "$models/../glutathione/train"
if (($# > 0)); then
    train disulfide "$1/chains"
    train disulfide-potential "$1/chains"
fi
