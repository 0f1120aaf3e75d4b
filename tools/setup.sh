#!/bin/bash
# Installs the Debian 12 packages that are missing for a purpose: build, test, lint or bench. Each includes
# what `build` needs.
set -euo pipefail

packages=(cmake g++ make libboost-math-dev libbz2-dev libcli11-dev libcsv-dev libeigen3-dev libfmt-dev libhwy-dev
    libisal-dev libjs-vega liblzma-dev libseqan3-dev libsvm-dev libtbb-dev libxgboost-dev libxxhash-dev libzstd-dev
    nlohmann-json3-dev freesasa gemmi-dev tao-pegtl-dev libbenchmark-dev libgmock-dev libgtest-dev librapidcheck-dev)
for purpose in "$@"; do
    case $purpose in
    build) packages+=(python3-propka) ;;
    test) packages+=(bzip2 chromium dpkg-dev emboss file genometools git libsvm-tools locales man-db munge python3-propka
        python3-scipy slurm-client slurmctld slurmd snakemake tabix time xz-utils zstd) ;;
    lint) packages+=(ccache clang-format-19 clang-tidy-19 flake8 libhyperscan-dev mypy shellcheck) ;;
    bench) packages+=(bzip2 emboss isal libhyperscan-dev ncbi-blast+ python3-matplotlib seqkit tabix time xz-utils
        zstd) ;;
    *) echo "usage: $0 [build|test|lint|bench]..." >&2 && exit 2 ;;
    esac
done
[[ $(uname -m) == x86_64 ]] || packages=("${packages[@]/libhyperscan-dev/libvectorscan-dev}")

if ! command -v apt-get >/dev/null; then
    echo "This is not Debian. Install the counterparts of: ${packages[*]}" >&2
    exit 0
fi
missing=()
for package in "${packages[@]}"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
done
if ((${#missing[@]} > 0)); then
    root=()
    ((EUID == 0)) || root=(sudo)
    "${root[@]}" apt-get update -qq
    "${root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
fi
