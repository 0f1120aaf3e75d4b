// thiolscan's C++ interface: scoring the cysteines of sequences in memory. Link the CMake target
// thiolscan::thiolscan. This header needs C++17 and nothing else.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace thiolscan {

struct ScoredSite {
    std::size_t sequence;        ///< index into the sequences that were passed
    std::uint32_t position;      ///< from 1
    double score;                ///< as `thiolscan scan` prints it
    std::string_view confidence; ///< "none", "low", "medium" or "high"; valid for ever
};

/// Copies share the model, and all methods may be called from many threads at once. Errors are thrown as
/// std::runtime_error.
class __attribute__((visibility("default"))) Scanner {
public:
    /// A built-in model's name, or the path of a model file.
    explicit Scanner(const std::string& model = "glutathione");

    /// Every cysteine, in order. A sequence is read like the lines of a FASTA record without the header, but
    /// is never refused for looking like nucleotides.
    [[nodiscard]] std::vector<ScoredSite> score(std::string_view sequence) const;

    /// The same for many sequences, on all the cores that oneTBB is allowed.
    [[nodiscard]] std::vector<ScoredSite> score_all(const std::vector<std::string_view>& sequences) const;

private:
    struct Loaded;
    std::shared_ptr<const Loaded> loaded_;
};

} // namespace thiolscan
