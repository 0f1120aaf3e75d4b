// Each stage of a scan on one core, and libsvm beside each model's kernel.
//
//     thiolscan_bench FASTA [MODEL...] [--simd=SET] [Google Benchmark's options]
#include "engine/model/built_in.hpp"
#include "engine/model/libsvm_format.hpp"
#include "engine/model/scorer.hpp"
#include "engine/scan/scan.hpp"
#include "engine/scan/tiler.hpp"
#include "engine/threads.hpp"
#include "io/fasta/cutter.hpp"
#include "io/fasta/parser.hpp"
#include "io/stream/encoder.hpp"
#include "kernels/simd.hpp"
#include "tests/support/libsvm_oracle.hpp"

#include <benchmark/benchmark.h>

#include <deque>

namespace {

using namespace thiolscan;

/// Kernels are timed on the first sites of the input, like the peers in kernels.py.
constexpr std::size_t kernel_sites = 20'480;

/// `pass` does the work once and returns how many items or bytes that was.
void add(const std::string& name, const std::function<std::size_t()>& pass, bool bytes = false,
         std::size_t threads = 1) {
    auto* const added = benchmark::RegisterBenchmark(name.c_str(), [=](benchmark::State& state) {
        std::int64_t done = 0;
        with_threads(threads, [&] {
            while (state.KeepRunning())
                done += static_cast<std::int64_t>(pass());
        });
        bytes ? state.SetBytesProcessed(done) : state.SetItemsProcessed(done);
    });
    added->Unit(benchmark::kMillisecond);
    if (threads > 1)
        added->UseRealTime();
}

std::size_t for_each_tile(std::span<const Site> sites,
                          const std::function<void(std::span<const Site>)>& visit) {
    for (std::size_t first = 0; first < sites.size(); first += tile_size)
        visit(sites.subspan(first, std::min(tile_size, sites.size() - first)));
    return sites.size();
}

class Stages {
public:
    explicit Stages(const std::string& path) : sources_{{path}}, proteins_(io::read_fasta(path, {}, {})) {
        std::size_t cursor = 0;
        for (Tiler tiler(proteins_, cursor); sites_.size() < kernel_sites && tiler.next();)
            sites_.insert(sites_.end(), tiler.sites().begin(), tiler.sites().end());
    }

    void add_reading() {
        const auto cut = [this] {
            std::size_t bytes = 0;
            io::Cutter cutter(sources_, io::FastaOptions{}.chunk_size);
            for (io::Chunk chunk; cutter.next(chunk);)
                bytes += chunk.text.size();
            return bytes;
        };
        add("decompress_and_cut", cut, true);
        add("decompress_and_cut/all_threads", cut, true, default_threads());
        io::Cutter(sources_, io::FastaOptions{}.chunk_size).next(chunk_);
        add(
            "parse",
            [this] {
                io::parse_chunk(chunk_, {}, parsed_);
                return chunk_.text.size();
            },
            true);
        add("tile", [this] {
            std::size_t sites = 0;
            std::size_t cursor = 0;
            for (Tiler tiler(proteins_, cursor); tiler.next();)
                sites += tiler.sites().size();
            return sites;
        });
    }

    void add_model(const std::string& name) {
        const Model& model = models_.emplace_back(load_model(name));
        const FeatureSpace& features = model.predictor.features;
        const auto tiles = std::make_shared<std::vector<kernels::Tile>>();
        Workspace workspace;
        for_each_tile(sites_, [&](std::span<const Site> tile) {
            features.encode(tile, workspace);
            tiles->push_back(workspace.tile);
        });
        add("features/" + model.name, [this, &features] {
            Workspace scratch;
            return for_each_tile(sites_, [&](std::span<const Site> tile) { features.encode(tile, scratch); });
        });
        add("kernel/" + model.name, [this, tiles, scorer = Scorer(model.predictor)] {
            std::array<double, tile_size> scores{};
            for (const kernels::Tile& tile : *tiles) {
                scorer.decide(tile, scores);
                benchmark::DoNotOptimize(scores);
            }
            return sites_.size();
        });

        io::Buffer text;
        const Rows rows = features.scale(tiles->at(0));
        for (std::size_t row = 0; row < rows.size(); ++row) {
            text.push_back('0');
            write_libsvm_features(rows, row, text);
        }
        add("libsvm/" + model.name, [peer = testing::LibsvmModel(write_libsvm_model(model.predictor.machine)),
                                     nodes = testing::parse_libsvm_rows(std::string(text.view()))] {
            for (const testing::LibsvmRow& row : nodes)
                benchmark::DoNotOptimize(peer.decide(row));
            return nodes.size();
        });
    }

    void add_writing() {
        for (const double score : Scorer(models_[0].predictor).score(sites_))
            calls_.push_back(call_site(models_[0], score));
        for (const io::Format& format : io::formats())
            add(fmt::format("format/{}", format.name), [this, &format] { return write_rows(format); });
        write_rows(io::formats()[0]);
        for (const char* ending : {".gz", ".zst"})
            add(
                fmt::format("compress/{}", ending + 1),
                [this, ending, block = std::string(rows_.view().substr(0, 256 << 10))] {
                    io::compress(io::codec_for(ending), block, rows_);
                    return block.size();
                },
                true);
    }

private:
    std::size_t write_rows(const io::Format& format) {
        const io::Layout layout{{"model"}};
        const io::Codon codon{"chr1", true, {1'000'000, 1'000'001, 1'000'002}};
        const auto writer = format.writer(layout);
        rows_.clear();
        writer->start_protein({proteins_.id(0), proteins_.header(0)});
        for (std::size_t i = 0; i < sites_.size(); ++i)
            writer->add(
                {sites_[i].position(), sites_[i].window(io::shown_window), {&calls_[i], 1}, false, &codon},
                rows_);
        return sites_.size();
    }

    std::vector<io::Source> sources_;
    io::Proteins proteins_, parsed_;
    std::vector<Site> sites_;
    io::Chunk chunk_;
    std::deque<Model> models_;
    std::vector<io::Call> calls_;
    io::Buffer rows_;
};

} // namespace

int main(int argc, char** argv) try {
    benchmark::Initialize(&argc, argv);
    std::vector<std::string> arguments;
    for (const std::string_view argument : std::span(argv, static_cast<std::size_t>(argc)).subspan(1)) {
        if (!argument.starts_with("--simd="))
            arguments.emplace_back(argument);
        else if (!kernels::use_instruction_set(argument.substr(7)))
            fail("this processor lacks {}", argument.substr(7));
    }
    if (arguments.empty())
        fail("usage: thiolscan_bench FASTA [MODEL...] [--simd=SET] [--benchmark_filter=REGEX]");
    if (arguments.size() == 1)
        for (const BuiltIn& model : built_in_models())
            arguments.emplace_back(model.name);

    Stages stages(arguments[0]);
    stages.add_reading();
    for (const std::string& model : std::span(arguments).subspan(1))
        stages.add_model(model);
    stages.add_writing();
    benchmark::RunSpecifiedBenchmarks();
    return 0;
} catch (const std::exception& error) {
    (void)std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
