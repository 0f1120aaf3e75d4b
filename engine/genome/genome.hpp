// Placing residues on the genome.
#pragma once

#include "engine/dataset/name_table.hpp"
#include "io/coding.hpp"
#include "io/results/rows.hpp"

namespace thiolscan {

enum class Placing : std::uint8_t { placed, absent, ambiguous, wrong_length };

struct Placement {
    Placing outcome = Placing::absent;
    const io::CodingSequence* coding = nullptr;
    std::int64_t first_base =
        0; ///< of residue 1, along the coding sequence; negative if that codon is partial

    /// Empty unless all three bases are annotated, in order.
    [[nodiscard]] std::optional<io::Codon> codon(std::uint32_t position) const;
};

class Genome {
public:
    explicit Genome(io::Annotation annotation);

    /// A protein that is encoded in several places gets the first.
    [[nodiscard]] Placement place(std::string_view id, std::string_view sequence) const;
    [[nodiscard]] const std::string& digest() const { return annotation_.digest; }

private:
    struct Entry {
        const io::CodingSequence* coding = nullptr;
        bool ambiguous = false;
    };

    io::Annotation annotation_;
    NameTable<Entry> by_name_;
};

} // namespace thiolscan
