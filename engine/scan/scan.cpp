#include "engine/scan/scan.hpp"

#include "engine/model/scorer.hpp"
#include "engine/scan/best_rows.hpp"
#include "engine/scan/tiler.hpp"
#include "io/score_text.hpp"

#include <numeric>

namespace thiolscan {
namespace {

/// What all threads share.
struct Job {
    const Pipeline& pipeline;
    std::span<const Model> models;
    const ScanOptions& options;
    std::vector<Scorer> scorers;
    io::Layout layout{.columns = options.columns, .known = options.known != nullptr};
    BestRows top{options.top};
    Best<Highlight> highlights{options.highlights};
    std::mutex mutex;
    ScanCounts counts;
};

/// One thread's pass over one batch, or over one portion of it.
class Pass {
public:
    Pass(Job& job, Batch& batch)
        : job_(job), options_(job.options), batch_(batch), resumed_at_(batch.cursor) {}

    bool run() && {
        const std::size_t models = job_.models.size();
        std::vector<Workspace> workspaces(models);
        std::vector<io::Call> calls(tile_size * models);
        std::array<double, tile_size> scores{};
        for (Tiler tiler(batch_.proteins, batch_.cursor); !batch_.full() && tiler.next();) {
            const std::span<const Site> sites = tiler.sites();
            for (std::size_t model = 0; model < models; ++model) {
                job_.scorers[model].score(sites, workspaces[model], scores);
                for (std::size_t i = 0; i < sites.size(); ++i)
                    calls[i * models + model] = call_site(job_.models[model], scores[i]);
            }
            for (std::size_t i = 0; i < sites.size(); ++i) {
                if (batch_.full()) {
                    batch_.cursor = offset_of(sites[i]);
                    break;
                }
                if (tiler.protein_of(i) != protein_)
                    enter_protein(tiler.protein_of(i));
                take(sites[i], std::span(calls).subspan(i * models, models));
            }
            if (!top_.empty())
                offer_rows();
            if (!highlights_.empty())
                job_.highlights.offer(highlights_);
        }
        const std::scoped_lock lock(job_.mutex);
        job_.counts.add(counts_);
        return !batch_.full();
    }

private:
    [[nodiscard]] std::size_t offset_of(const Site& site) const {
        return static_cast<std::size_t>(site.centre - batch_.proteins.residues.data());
    }

    void enter_protein(std::size_t protein) {
        protein_ = protein;
        writer_is_ready_ = false;
        copy_.reset();
        const std::string_view id = batch_.proteins.id(protein);
        if (options_.known != nullptr)
            known_ = options_.known->positions.find(id);
        if (options_.genome == nullptr)
            return;
        const std::string_view sequence = batch_.proteins.sequence(protein);
        placement_ = options_.genome->place(id, sequence);
        const auto outcome = static_cast<std::size_t>(placement_.outcome);
        const bool seen_before = batch_.proteins.records[protein].start + sequence.find('C') < resumed_at_;
        if (!seen_before && counts_.by_placing[outcome]++ == 0)
            counts_.placing_examples[outcome] = id;
    }

    void take(const Site& site, std::span<const io::Call> calls) {
        const io::Call& call = calls[0];
        const bool known = known_ != nullptr && known_->contains(site.position());
        ++counts_.by_confidence[static_cast<std::size_t>(call.confidence)];
        counts_.known += known ? 1 : 0;
        const double bin = (call.score + ScanCounts::largest_binned) * (1 / ScanCounts::bin_width);
        ++counts_.histogram[static_cast<std::size_t>(
            std::clamp(bin, 0.0, static_cast<double>(counts_.histogram.size() - 1)))];
        if (call.confidence < options_.min_confidence ||
            (options_.min_score && call.score < *options_.min_score))
            return;

        const Rank rank{call.score, batch_.index, offset_of(site)};
        if (job_.highlights.wants(call.score)) {
            if (!copy_)
                copy_ = std::make_shared<Highlight::Protein>(std::string(batch_.proteins.header(protein_)),
                                                             std::string(site.protein()));
            highlights_.push_back({rank, {copy_, site.position(), call, known}});
        }
        if (options_.top > 0 && !job_.top.wants(call.score))
            return;
        const std::optional<io::Codon> codon =
            options_.genome != nullptr ? placement_.codon(site.position()) : std::nullopt;
        if (options_.genome != nullptr && !codon)
            return;
        const std::size_t start = batch_.rows.size();
        write({site.position(), site.window(io::shown_window), calls, known, codon ? &*codon : nullptr});
        if (options_.top > 0) {
            top_.push_back({rank, {start, batch_.rows.size() - start}});
            if (batch_.full())
                offer_rows();
        }
    }

    void offer_rows() {
        job_.top.offer(top_, batch_.rows.view());
        batch_.rows.clear();
    }

    void write(const io::SiteResult& site) {
        if (!std::exchange(writer_is_ready_, true)) {
            const io::Proteins::Record& record = batch_.proteins.records[protein_];
            const io::Source& source = job_.pipeline.sources[batch_.chunk.source];
            writer_->start_protein(
                {batch_.proteins.id(protein_), batch_.proteins.header(protein_), source.path,
                 source.records_before + batch_.records_before + record.skipped_before + protein_ + 1,
                 record.length});
        }
        writer_->add(site, batch_.rows);
        ++counts_.rows;
    }

    Job& job_;
    const ScanOptions& options_;
    Batch& batch_;
    std::size_t resumed_at_;
    std::unique_ptr<io::RowWriter> writer_ = options_.format->writer(job_.layout);
    ScanCounts counts_;
    std::vector<BestRows::Item> top_;
    std::vector<Best<Highlight>::Item> highlights_;

    // Of the current protein.
    std::size_t protein_ = SIZE_MAX;
    bool writer_is_ready_ = false;
    const std::set<std::uint32_t>* known_ = nullptr;
    Placement placement_;
    std::shared_ptr<const Highlight::Protein> copy_;
};

} // namespace

std::uint64_t ScanCounts::cysteines() const {
    return std::accumulate(by_confidence.begin(), by_confidence.end(), std::uint64_t{0});
}

void ScanCounts::add(const ScanCounts& other) {
    const auto sum = [](auto& ours, const auto& theirs) {
        std::ranges::transform(ours, theirs, ours.begin(), std::plus{});
    };
    sum(by_confidence, other.by_confidence);
    sum(by_placing, other.by_placing);
    sum(histogram, other.histogram);
    rows += other.rows;
    known += other.known;
    for (std::size_t i = 0; i < placing_examples.size(); ++i)
        if (placing_examples[i].empty())
            placing_examples[i] = other.placing_examples[i];
}

io::SourceCounts ScanResult::total() const {
    io::SourceCounts sum;
    for (const io::SourceCounts& source : sources)
        sum += source;
    return sum;
}

io::Call call_site(const Model& model, double score) {
    const double shown = rounded_score(score);
    if (!std::isfinite(shown))
        fail("the model {} gives a score that is not a finite number", model.name);
    int level = 0;
    if (model.thresholds)
        for (const double threshold : *model.thresholds)
            level += shown >= threshold ? 1 : 0;
    return {shown, static_cast<io::Confidence>(level)};
}

ScanResult scan(const Pipeline& pipeline, std::span<const Model> models, const ScanOptions& options,
                const WriteText& write) {
    if (options.min_confidence != io::Confidence::none && !models[0].thresholds)
        fail<UsageError>(
            "the model {} has no confidence thresholds; use --min-score, or import it with --sites",
            models[0].name);
    Job job{pipeline, models, options};
    for (const Model& model : models) {
        job.scorers.emplace_back(model.predictor);
        job.layout.add_model(model.name);
    }

    io::Buffer header;
    options.format->writer(job.layout)->header(header);
    ScanResult result{.header_bytes = header.size()};
    result.sources =
        run_graph(pipeline, header.view(), [&](Batch& batch) { return Pass(job, batch).run(); }, write);
    result.counts = job.counts;

    result.top_scores = std::move(job.top).write(write);
    if (options.top > 0)
        result.counts.rows = result.top_scores.size();
    for (auto& [rank, highlight] : job.highlights.take())
        result.highlights.push_back(std::move(highlight));
    return result;
}

} // namespace thiolscan
