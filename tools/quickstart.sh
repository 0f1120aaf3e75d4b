#!/bin/bash
# Installs what is missing, builds build/thiolscan, and scans the example.
set -euo pipefail
cd "$(dirname "$0")/.."

tools/setup.sh build >&2
cmake -S . -B build >&2
cmake --build build --parallel "$(nproc)" --target thiolscan >&2
build/thiolscan scan data/example.fasta
