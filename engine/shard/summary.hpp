// The JSON file beside a result, which says how it was made and lets `merge` check it.
#pragma once

#include "engine/scan/scan.hpp"
#include "engine/shard/shard.hpp"
#include "io/digest.hpp"

namespace thiolscan {

struct Summary {
    static constexpr std::string_view ending = ".summary.json";

    /// All that must agree between the parts of one job: a value for each of version, input, models, filter
    /// and rows.
    std::map<std::string, std::string> job;
    Shard shard;
    std::vector<std::pair<std::string, io::SourceCounts>> inputs;
    ScanCounts counts;
    std::uint64_t bytes = 0; ///< of the output before compression, like `digest`
    std::string digest;
    std::size_t header_bytes = 0;
    std::size_t top = 0;
    std::vector<double> top_scores;

    /// With `job`, `shard` and `top` set.
    static Summary plan(const Pipeline& whole, std::span<const Model> models, const ScanOptions& options,
                        const Shard& shard);
    /// The summary of the file `output`. Fails if there is none or it is damaged.
    static Summary read(const std::string& output);

    [[nodiscard]] std::string json() const;
    /// Takes the counts of a finished scan.
    void record(const Pipeline& pipeline, const ScanResult& result);
};

/// The size and digest of the text that goes by.
class Tally {
public:
    void add(std::string_view text) {
        digest_.add(text);
        bytes_ += text.size();
    }
    [[nodiscard]] bool matches(const Summary& summary) const {
        return bytes_ == summary.bytes && digest_.text() == summary.digest;
    }
    void store_in(Summary& summary) const {
        summary.bytes = bytes_;
        summary.digest = digest_.text();
    }

private:
    io::Digest digest_;
    std::uint64_t bytes_ = 0;
};

/// Whether `output` is there, whole, and is the shard that `planned` describes.
bool is_finished(const std::string& output, const Summary& planned);

/// Throws a `UsageError` if the summaries in the folder of `output` show that the job has another number of
/// shards, or that `output` belongs to another of them.
void check_against_siblings(const std::string& output, const Summary& planned);

} // namespace thiolscan
