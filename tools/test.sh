#!/bin/bash
# Installs what is missing, builds everything and runs the tests. Arguments go to ctest.
set -euo pipefail
cd "$(dirname "$0")/.."

tools/setup.sh test
cmake -S . -B build
cmake --build build --parallel "$(nproc)"
ctest --test-dir build --output-on-failure --parallel "$(nproc)" "$@"
