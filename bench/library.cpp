// The C++ interface, as a program that links the library sees it. Rates are residues a second.
//
//     thiolscan_bench_library FASTA [Google Benchmark's options]
#include "io/fasta/ledger.hpp"

#include <benchmark/benchmark.h>
#include <thiolscan.hpp>

namespace {

using Sequences = std::vector<std::string_view>;

Sequences pieces(std::string_view residues, std::size_t size) {
    Sequences all;
    for (std::size_t first = 0; first < residues.size(); first += size)
        all.push_back(residues.substr(first, size));
    return all;
}

void add(const std::string& name, std::size_t items, const std::function<void()>& pass) {
    benchmark::RegisterBenchmark(name.c_str(),
                                 [items, pass](benchmark::State& state) {
                                     while (state.KeepRunning())
                                         pass();
                                     state.SetItemsProcessed(state.iterations() *
                                                             static_cast<std::int64_t>(items));
                                 })
        ->Unit(benchmark::kMillisecond)
        ->UseRealTime();
}

} // namespace

int main(int argc, char** argv) try {
    benchmark::Initialize(&argc, argv);
    if (argc != 2)
        thiolscan::fail("usage: thiolscan_bench_library FASTA [--benchmark_filter=REGEX]");
    const thiolscan::io::Proteins proteins = thiolscan::io::read_fasta(argv[1], {}, {});
    Sequences whole;
    std::string residues;
    for (std::size_t i = 0; i < proteins.size(); ++i)
        residues += whole.emplace_back(proteins.sequence(i));
    const std::map<std::string, Sequences> shapes{
        {"proteins", whole}, {"peptides", pieces(residues, 20)}, {"titins", pieces(residues, 35'000)}};

    for (const char* model : {"glutathione", "triplet", "disulfide", "disulfide-potential"}) {
        add(fmt::format("load/{}", model), 1,
            [model] { benchmark::DoNotOptimize(thiolscan::Scanner(model)); });
        const thiolscan::Scanner scanner(model);
        for (const auto& [shape, sequences] : shapes) {
            add(fmt::format("score/{}/{}", model, shape), residues.size(), [scanner, &sequences] {
                for (const std::string_view sequence : sequences)
                    benchmark::DoNotOptimize(scanner.score(sequence));
            });
            add(fmt::format("score_all/{}/{}", model, shape), residues.size(),
                [scanner, &sequences] { benchmark::DoNotOptimize(scanner.score_all(sequences)); });
        }
    }
    benchmark::RunSpecifiedBenchmarks();
    return 0;
} catch (const std::exception& error) {
    (void)std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
