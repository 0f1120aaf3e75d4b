// Finding many patterns at once. Each is filed under the triplets that its rarest three adjacent places
// allow, so a position of the text is tried against only the few patterns that could be there.
#pragma once

#include "engine/motif/pattern.hpp"
#include "io/fasta/proteins.hpp"

#include <array>
#include <functional>

namespace thiolscan {

struct MotifMatch {
    std::size_t protein, motif;
    std::size_t start;                 ///< from 0
    std::span<const std::size_t> ends; ///< ascending; several if the pattern has ranges
};

class Matcher {
public:
    static constexpr std::size_t most_patterns = 10'000;

    /// `motifs` must outlive the matcher.
    explicit Matcher(std::span<const Motif> motifs);

    /// Visits the matches that start from offset `from` up to `to` of `proteins.residues`, by start and then
    /// by motif.
    void find(const io::Proteins& proteins, std::size_t from, std::size_t to,
              const std::function<void(const MotifMatch&)>& visit) const;

private:
    /// Two more rare places near the triplet, which turn away most candidates.
    struct Filing {
        std::array<std::uint32_t, 2> letters;
        std::array<std::int8_t, 2> offsets;
        std::uint16_t motif;
    };

    /// How many residues of a match may precede its triplet, and the remaining places at a fixed distance
    /// from it, rarest first.
    struct Lead {
        std::size_t least, most;
        std::vector<std::pair<std::uint32_t, std::int8_t>> places;
    };

    [[nodiscard]] std::vector<std::pair<std::size_t, std::size_t>>
    candidates(std::string_view residues, std::size_t from, std::size_t to) const;

    std::span<const Motif> motifs_;
    std::vector<std::uint32_t> starts_; ///< by triplet, into `filings_`
    std::vector<Filing> filings_;
    std::vector<Lead> leads_;
    std::size_t longest_lead_ = 0;
};

} // namespace thiolscan
