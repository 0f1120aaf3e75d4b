#!/bin/bash
# Builds the Swiss-Prot benchmark input in the folder named, from Debian's metastudent-data (225 MB).
set -euo pipefail
mkdir -p "$1"
cd "$1"

if [[ ! -e swissprot.fasta ]]; then
    apt-get download metastudent-data
    dpkg -x metastudent-data_*.deb package
    blastdbcmd -db package/usr/share/metastudent-data/dataset_201401/BPO/goasp.fasta -entry all >partial
    rm -r package metastudent-data_*.deb
    mv partial swissprot.fasta
fi
pack() {
    [[ -e $1 ]] || { "${@:2}" <swissprot.fasta >partial && mv partial "$1"; }
}
pack swissprot.fasta.gz gzip
pack swissprot.fasta.bgz bgzip --threads "$(nproc)"
pack swissprot.fasta.zst zstd

# Twenty files of the size of a bacterial proteome, in each codec that cannot be entered midway.
if [[ ! -e proteomes ]]; then
    mkdir -p parts
    awk '/^>/ && n++ % 4000 == 0 {part++} part > 20 {exit} {print >("parts/" part)}' swissprot.fasta
    for codec in gzip xz bzip2; do
        "$codec" --keep --force parts/{1..20}
    done
    mv parts proteomes
fi
