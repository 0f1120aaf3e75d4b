#!/bin/bash
# Trains a model of each encoding and kernel that keeps all its support vectors, for kernels.py.
#
#     bench/user_models.sh FOLDER
set -euo pipefail
root=$(dirname "$0")/..
data=$root/data/glutathione/train
mkdir -p "$1"
for encoding in physicochemical reduced-composition bi-profile-bayes binary composition pairs triplets \
    reduced-triplets context detectability protein thiols context+reduced-triplets; do
    [[ $encoding == *+* ]] && select=71 || select=all
    for kernel in rbf polynomial linear; do
        "${THIOLSCAN:-$root/build/thiolscan}" train -q "$data.fasta" --sites "$data.sites.tsv" --budget all \
            --encoding "$encoding" --select "$select" --kernel "$kernel" --negatives-per-positive 1 --folds 2 \
            -o "$1/$encoding.$kernel.model"
    done
done
