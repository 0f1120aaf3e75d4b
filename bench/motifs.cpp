// The motif matcher beside Hyperscan, on one core and the same proteins in memory. The peer has the easier
// job: it says only where matches end, and its patterns are compiled before the clock starts.
//
//     thiolscan_bench_motifs FASTA PROSITE [Google Benchmark's options]
#include "engine/motif/motifs.hpp"

#include "engine/motif/matcher.hpp"
#include "io/stream/text_file.hpp"

#include <benchmark/benchmark.h>
#include <hs/hs.h>

namespace {

using namespace thiolscan;

std::string regex_of(const Pattern& pattern) {
    std::string regex = pattern.at_start ? "^" : "";
    for (const Pattern::Element& element : pattern.elements) {
        std::string letters;
        for (char letter = 'A'; letter <= 'Z'; ++letter)
            if ((element.letters >> letter_code(letter) & 1) != 0)
                letters += letter;
        const std::string run = fmt::format("{}{{{},{}}}", letters.size() == 26 ? "." : '[' + letters + ']',
                                            element.least, element.most);
        regex += element.or_start ? "(?:^|" + run + ')' : element.or_end ? "(?:" + run + "|$)" : run;
    }
    return pattern.at_end ? regex + '$' : regex;
}

void add(const char* name, const io::Proteins& proteins, const std::function<std::size_t()>& pass) {
    benchmark::RegisterBenchmark(name, [&proteins, pass](benchmark::State& state) {
        while (state.KeepRunning())
            state.counters["found"] = static_cast<double>(pass());
        state.SetItemsProcessed(state.iterations() * std::ssize(proteins));
    })->Unit(benchmark::kMillisecond);
}

void add_thiolscan(const io::Proteins& proteins, std::span<const Motif> motifs) {
    add("thiolscan", proteins, [&proteins, matcher = Matcher(motifs)] {
        std::size_t found = 0;
        for (std::size_t from = 0; from < proteins.residues.size(); from += 8192)
            matcher.find(proteins, from, from + 8192,
                         [&](const MotifMatch& match) { found += match.ends.size(); });
        return found;
    });
}

void add_hyperscan(const io::Proteins& proteins, const std::vector<std::string>& regexes) {
    std::vector<const char*> texts;
    std::vector<unsigned> ids;
    for (const std::string& regex : regexes) {
        ids.push_back(static_cast<unsigned>(texts.size()));
        texts.push_back(regex.c_str());
    }
    const std::vector<unsigned> flags(texts.size(), HS_FLAG_DOTALL);
    hs_database_t* database = nullptr;
    hs_compile_error_t* error = nullptr;
    hs_scratch_t* scratch = nullptr;
    if (hs_compile_multi(texts.data(), flags.data(), ids.data(), static_cast<unsigned>(texts.size()),
                         HS_MODE_BLOCK, nullptr, &database, &error) != HS_SUCCESS)
        fail("Hyperscan: {}", error->message);
    hs_alloc_scratch(database, &scratch);
    add("hyperscan", proteins, [&proteins, database, scratch] {
        std::size_t found = 0;
        const auto count = [](unsigned, unsigned long long, unsigned long long, unsigned, void* total) {
            return ++*static_cast<std::size_t*>(total), 0;
        };
        for (std::size_t i = 0; i < proteins.size(); ++i)
            hs_scan(database, proteins.sequence(i).data(), proteins.records[i].length, 0, scratch, count,
                    &found);
        return found;
    });
}

} // namespace

int main(int argc, char** argv) try {
    benchmark::Initialize(&argc, argv);
    if (argc != 3)
        fail("usage: thiolscan_bench_motifs FASTA PROSITE [--benchmark_filter=REGEX]");
    const io::Proteins proteins = io::read_fasta(argv[1], {}, {});
    const std::vector<Motif> motifs = motifs_of(io::parse_prosite(io::read_file(argv[2]), argv[2]), argv[2]);
    std::vector<std::string> regexes(motifs.size());
    std::ranges::transform(motifs, regexes.begin(), regex_of, &Motif::pattern);
    add_thiolscan(proteins, motifs);
    add_hyperscan(proteins, regexes);
    benchmark::RunSpecifiedBenchmarks();
    return 0;
} catch (const std::exception& error) {
    (void)std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
