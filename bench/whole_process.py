"""Time whole runs of thiolscan on Swiss-Prot, beside the peers and in the same run.

The commands of a section take turns, so that a slow spell of the machine hits them all. Each row
gives the median and the best wall time, each with its ratio to the section's first row, and the
peak memory.
"""

import argparse
import re
import shutil
import statistics
import subprocess
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from shlex import quote

Case = tuple[str, str]
SUMMARIES: list[Callable[[list[float]], float]] = [statistics.median, min]
SCAN = "thiolscan scan -q -t 2"


def measure(command: str, folder: Path) -> tuple[float, int]:
    """Wall time, and the peak memory in kB of the last command of the pipeline."""
    shutil.rmtree(folder / "out", ignore_errors=True)
    (folder / "out").mkdir()
    feed, _, last = command.rpartition("| ")
    script = f"{feed}{'|' if feed else ''} /usr/bin/time -f %M -o out/peak {last} >/dev/null"
    start = time.perf_counter()
    subprocess.run(script, shell=True, check=True, cwd=folder, executable="bash")
    return time.perf_counter() - start, int((folder / "out/peak").read_text())


def report(title: str, cases: list[Case], folder: Path, rounds: int) -> None:
    runs = [[measure(command, folder) for _, command in cases] for _ in range(rounds)]
    times = [[run[i][0] for run in runs] for i in range(len(cases))]
    print(f"\n{title}")
    for i, (name, _) in enumerate(cases):
        figures = "".join(f"{of(times[i]):8.3f} s{of(times[i]) / of(times[0]):7.2f}x"
                          for of in SUMMARIES)
        print(f"  {name:36}{figures}{max(run[i][1] for run in runs) / 1000:6.0f} MB", flush=True)


def write_shapes(folder: Path) -> None:
    """The same residues in shapes that stress other parts of the program."""
    records = [record.split(b"\n", 1) for record in
               (folder / "swissprot.fasta").read_bytes()[1:].split(b"\n>")]
    flat = [(header, lines.replace(b"\n", b"")) for header, lines in records]
    residues = b"".join(sequence for _, sequence in flat)

    def write(name: str, pairs: Iterator[tuple[bytes, bytes]]) -> None:
        if not (folder / name).exists():
            (folder / name).write_bytes(b"".join(b">%s\n%s\n" % pair for pair in pairs))

    def pieces(text: bytes, size: int) -> Iterator[tuple[bytes, bytes]]:
        return ((b"p%d" % start, text[start:start + size]) for start in range(0, len(text), size))

    write("one.fasta", iter(flat[:1]))
    write("bacterium.fasta", iter(flat[:4000]))
    write("unwrapped.fasta", iter(flat))
    write("crlf.fasta", ((header + b"\r", lines.replace(b"\n", b"\r\n") + b"\r")
                         for header, lines in records))
    write("gapped.fasta", ((header, sequence + b"-") for header, sequence in flat))
    write("peptides.fasta", pieces(residues, 20))
    write("titins.fasta", pieces(residues, 35_000))
    write("rich.fasta", ((header, sequence.replace(b"L", b"C")) for header, sequence in flat))
    (folder / "many").mkdir(exist_ok=True)
    for part in range(5000):
        start, end = (len(flat) * place // 5000 for place in (part, part + 1))
        write(f"many/{part:04}", iter(flat[start:end]))

    (folder / "many.txt").write_text("".join(f"many/{part:04}\n" for part in range(5000)))

    known = (b"%s\t%d\n" % (header.split()[0], sequence.find(b"C") + 1)
             for header, sequence in flat[::20] if b"C" in sequence)
    (folder / "known.tsv").write_bytes(b"protein\tposition\n" + b"".join(known))
    exon = b'c\tx\tCDS\t%d\t%d\t.\t+\t0\ttranscript_id "%s";\n'
    (folder / "genes.gtf").write_bytes(b"".join(
        exon % (1000 * i + 1, 1000 * i + 3 * len(sequence), header.split(b"|")[0])
        for i, (header, sequence) in enumerate(flat[::5])))


def report_stages(program: str, folder: Path, rounds: int) -> None:
    """The median seconds in each node of the graph, on one thread so that none waits for a core."""
    print("\nstages")
    for ending in ("", ".zst", ".gz"):
        runs = []
        for _ in range(rounds):
            measure(f"{program} scan -q -t 1 --timings swissprot.fasta{ending} -o out/rows "
                    "2>out/log", folder)
            runs.append(dict(re.findall(r"(\w+) ([\d.]+) s", (folder / "out/log").read_text())))
        seconds = {node: statistics.median(float(run[node]) for run in runs) for node in runs[0]}
        total = sum(seconds.values())
        slowest = max(seconds[node] for node in ("read", "check", "emit"))
        print(f"  swissprot.fasta{ending:6}{seconds}  total {total:.3f} s, "
              f"which is {total / slowest:.1f} times the slowest serial node", flush=True)


def sections(options: argparse.Namespace) -> Iterator[tuple[str, list[Case]]]:
    gzip = "swissprot.fasta.gz"
    many = "--files-from many.txt"
    yield "headline", [
        ("igzip -t", f"igzip -t {gzip}"),
        ("seqkit stats", f"seqkit stats -j 2 {gzip}"),
        ("scan to a file, 2 threads", f"{SCAN} {gzip} -o out/rows"),
        ("scan to a file, 1 thread", f"thiolscan scan -q -t 1 {gzip} -o out/rows"),
        ("scan to /dev/null, 2 threads", f"{SCAN} {gzip}"),
        ("4,000 proteins", f"{SCAN} bacterium.fasta"),
        ("one protein", f"{SCAN} one.fasta"),
        ("starting a shell and no program", "true")]
    yield "models", [(model, f"{SCAN} {gzip} -m {model}") for model in (
        "glutathione", "disulfide-potential", "disulfide", "glutathione,disulfide", "triplet")]
    yield "instruction sets", [(name, f"{SCAN} swissprot.fasta --simd {name}")
                               for name in options.simd]
    yield "results", [("tsv", f"{SCAN} {gzip} -o out/rows")] + [
        (extra, f"{SCAN} {gzip} -o out/rows {extra}") for extra in (
            "--format csv", "--format gff3", "--format jsonl", "--columns all", "--top 1000",
            "--top 1000000", "--known known.tsv", "--report out/page", "--summary",
            "--format bed --genome-annotation genes.gtf 2>out/log")
    ] + [(f"-o {name}", f"{SCAN} {gzip} -o out/{name}") for name in ("rows.gz", "rows.zst")]
    yield "inputs", [(name, f"{SCAN} {name}") for name in (
        "swissprot.fasta", gzip, "swissprot.fasta.bgz", "swissprot.fasta.zst", "frames.zst",
        many, "unwrapped.fasta", "crlf.fasta", "gapped.fasta", "peptides.fasta", "titins.fasta",
        "rich.fasta")
    ] + [("a pipe", f"cat swissprot.fasta | {SCAN}"),
         ("a pipe, ten times over", f"cat swissprot.fasta{{,,,,,,,,,}} | {SCAN}")]
    for ending in ("gz", "xz", "bz2"):
        yield f"several {ending} files", [
            (f"-t {threads}", f"thiolscan scan -q -t {threads} proteomes/*.{ending}")
            for threads in (2, 1)]
    yield "subcommands", [
        ("scan", f"{SCAN} swissprot.fasta"),
        ("motifs", "thiolscan motifs -q -t 2 swissprot.fasta --pattern 'C-x(2)-C'"),
        ("features", "thiolscan features -q -t 2 swissprot.fasta"),
        ("merge", "thiolscan merge -q -t 2 shards/?.tsv"),
        ("model show", "thiolscan model show triplet"),
        ("model export", "thiolscan model export triplet")]
    for name in ("swissprot.fasta", "swissprot.fasta.bgz", "frames.zst", many, gzip):
        yield f"shards of {name}", [("whole", f"{SCAN} {name} -o out/rows")] + [
            (f"shard {i}/8", f"{SCAN} {name} --shard {i}/8 -o out/rows") for i in (1, 4, 8)]
    yield "split", [("igzip -t", f"igzip -t {gzip}"),
                    ("split", f"thiolscan split -q -t 2 {gzip} --parts 8 -o out/parts")]
    if options.structures:
        files = " ".join(quote(str(path.resolve())) for path in options.structures)
        yield "structures", [("structure --no-pka", f"thiolscan structure -q --no-pka {files}"),
                             ("freesasa", f"freesasa --radii=naccess --no-warnings {files}")]
    if options.motifs:
        fasta, prosite = (quote(str(path.resolve())) for path in options.motifs)
        patterns = r"""awk '/^PA/ {p = p $2} /^\/\// && p {sub(/\.$/, "", p);
                            if (p !~ />]/) print ">p" NR "\n" p; p = ""}'"""
        yield "motifs", [
            ("motifs --all", f"thiolscan motifs -q -t 1 {fasta} --prosite {prosite} --all"),
            ("fuzzpro", f"{patterns} {prosite} >out/patterns; zcat -f {fasta} | "
                        "fuzzpro -filter -auto -rformat excel -pattern @out/patterns")]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", help="the starts of their titles (default: all)")
    parser.add_argument("--build", type=Path, default=Path("build"))
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--simd", nargs="*", default=["avx2", "sse4", "portable"], metavar="SET")
    parser.add_argument("--structures", type=Path, nargs="+", metavar="PDB")
    parser.add_argument("--motifs", type=Path, nargs=2, metavar=("FASTA", "PROSITE"))
    options = parser.parse_args()

    program = quote(str(options.build.resolve() / "thiolscan"))
    folder = options.build / "swissprot"
    if not (folder / "frames.zst").exists():
        subprocess.run([Path(__file__).with_name("swissprot.sh"), folder], check=True)
        write_shapes(folder)
        subprocess.run(f"{program} split -q swissprot.fasta --parts 1 -o frames && "
                       "mv frames/*.zst frames.zst", shell=True, check=True, cwd=folder)
    shutil.rmtree(folder / "shards", ignore_errors=True)
    (folder / "shards").mkdir()
    for shard in range(1, 9):
        measure(f"{program} scan -q swissprot.fasta --shard {shard}/8 -o shards/{shard}.tsv",
                folder)
    if "stages" in (options.sections or ["stages"]):
        report_stages(program, folder, options.rounds)
    for title, cases in sections(options):
        if not options.sections or title.startswith(tuple(options.sections)):
            report(title, [(name, command.replace("thiolscan", program, 1))
                           for name, command in cases], folder, options.rounds)


if __name__ == "__main__":
    main()
