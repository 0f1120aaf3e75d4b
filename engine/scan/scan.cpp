#include "engine/scan/scan.hpp"

#include "engine/model/scorer.hpp"
#include "engine/scan/tiler.hpp"
#include "io/score_text.hpp"

#include <numeric>

namespace thiolscan {
namespace {

class Scan {
public:
    Scan(const Pipeline& pipeline, std::span<const Model> models, const ScanOptions& options)
        : pipeline_(pipeline), models_(models), options_(options) {
        if (options.min_confidence != io::Confidence::none && !models[0].thresholds)
            fail<UsageError>(
                "the model {} has no confidence thresholds; use --min-score, or import it with --sites",
                models[0].name);
        for (const Model& model : models) {
            scorers_.emplace_back(model.predictor);
            layout_.models.push_back(model.name);
        }
    }

    ScanCounts run(const WriteRows& write) && {
        io::Buffer header;
        options_.format->writer(layout_)->header(header);
        // The header waits for the first chunk, so that an input that is refused outright leaves no output.
        const auto write_rows = [&](std::string_view rows) {
            write(header.view());
            header.clear();
            write(rows);
        };
        counts_.sources = run_graph(pipeline_, [this](Batch& batch) { return make_rows(batch); }, write_rows);
        write_rows({});
        return counts_;
    }

private:
    /// Fills `calls`, by site and then by model.
    void call_tile(std::span<const Site> sites, std::span<Workspace> workspaces,
                   std::span<io::Call> calls) const {
        std::array<double, tile_size> scores{};
        for (std::size_t model = 0; model < models_.size(); ++model) {
            scorers_[model].score(sites, workspaces[model], scores);
            for (std::size_t i = 0; i < sites.size(); ++i)
                calls[i * models_.size() + model] = call_site(models_[model], scores[i]);
        }
    }

    [[nodiscard]] bool passes(const io::Call& call) const {
        return call.confidence >= options_.min_confidence &&
               (!options_.min_score || call.score >= *options_.min_score);
    }

    [[nodiscard]] io::ProteinResult describe(const Batch& batch, std::size_t protein) const {
        const io::Proteins::Record& record = batch.proteins.records[protein];
        return {batch.proteins.id(protein), batch.proteins.header(protein),
                pipeline_.sources[batch.chunk.source].path,
                batch.records_before + record.skipped_before + protein + 1, record.length};
    }

    bool make_rows(Batch& batch) {
        const std::unique_ptr<io::RowWriter> writer = options_.format->writer(layout_);
        std::vector<Workspace> workspaces(models_.size());
        std::vector<io::Call> calls(tile_size * models_.size());
        ScanCounts counts;
        std::size_t started = SIZE_MAX;
        for (Tiler tiler(batch.proteins, batch.cursor); !batch.full() && tiler.next();) {
            call_tile(tiler.sites(), workspaces, calls);
            for (std::size_t i = 0; i < tiler.sites().size(); ++i) {
                const Site& site = tiler.sites()[i];
                const io::SiteResult result{site.position(), site.window(io::shown_window),
                                            std::span(calls).subspan(i * models_.size(), models_.size())};
                ++counts.by_confidence[static_cast<std::size_t>(result.calls[0].confidence)];
                if (!passes(result.calls[0]))
                    continue;
                if (std::exchange(started, tiler.protein_of(i)) != tiler.protein_of(i))
                    writer->start_protein(describe(batch, started));
                writer->add(result, batch.rows);
                ++counts.rows;
            }
        }
        const std::scoped_lock lock(mutex_);
        counts_.rows += counts.rows;
        std::ranges::transform(counts_.by_confidence, counts.by_confidence, counts_.by_confidence.begin(),
                               std::plus{});
        return !batch.full();
    }

    const Pipeline& pipeline_;
    std::span<const Model> models_;
    const ScanOptions& options_;
    std::vector<Scorer> scorers_;
    io::Layout layout_;
    std::mutex mutex_;
    ScanCounts counts_;
};

} // namespace

io::SourceCounts ScanCounts::total() const {
    io::SourceCounts sum;
    for (const io::SourceCounts& source : sources)
        sum = {sum.proteins + source.proteins, sum.residues + source.residues, sum.skipped + source.skipped};
    return sum;
}

std::uint64_t ScanCounts::cysteines() const {
    return std::accumulate(by_confidence.begin(), by_confidence.end(), std::uint64_t{0});
}

io::Call call_site(const Model& model, double score) {
    const double shown = rounded_score(score);
    int level = 0;
    if (model.thresholds)
        for (const double threshold : *model.thresholds)
            level += shown >= threshold ? 1 : 0;
    return {shown, static_cast<io::Confidence>(level)};
}

ScanCounts scan(const Pipeline& pipeline, std::span<const Model> models, const ScanOptions& options,
                const WriteRows& write) {
    return Scan(pipeline, models, options).run(write);
}

} // namespace thiolscan
