#include "engine/genome/genome.hpp"

namespace thiolscan {

Genome::Genome(io::Annotation annotation) : annotation_(std::move(annotation)) {
    for (const io::CodingSequence& coding : annotation_.coding) {
        for (const std::string& name : coding.names) {
            Entry& entry = by_name_[name];
            if (entry.coding == nullptr)
                entry.coding = &coding;
            else if (entry.coding != &coding &&
                     (coding.protein_id.empty() || coding.protein_id != entry.coding->protein_id))
                entry.ambiguous = true;
        }
    }
}

Placement Genome::place(std::string_view id, std::string_view sequence) const {
    const Entry* const entry = by_name_.find(id);
    if (entry == nullptr)
        return {Placing::absent};
    const io::CodingSequence& coding = *entry->coding;
    if (entry->ambiguous || coding.strand == '?')
        return {Placing::ambiguous};

    // Where the annotation starts inside a codon, Ensembl writes an X for that codon and others leave it out.
    const std::int64_t phase = coding.segments[0].phase;
    const std::int64_t first_base = phase > 0 && sequence.starts_with('X') ? phase - 3 : phase;
    std::int64_t spare = -first_base - 3 * std::ssize(sequence);
    for (const io::CodingSequence::Segment& segment : coding.segments)
        spare += static_cast<std::int64_t>(segment.end - segment.start);
    // Up to two bases may be missing or left over at an unfinished end. Three more are the stop codon, but in
    // GTF they could as well be a first methionine that the protein has lost.
    const bool fits = std::abs(spare) <= 2 || (spare == 3 && (!coding.gtf || sequence.starts_with('M')));
    return fits ? Placement{Placing::placed, &coding, first_base} : Placement{Placing::wrong_length};
}

std::optional<io::Codon> Placement::codon(std::uint32_t position) const {
    if (coding == nullptr)
        return {};
    io::Codon codon{coding->sequence, coding->strand == '+'};
    std::int64_t offset = first_base + 3 * (std::int64_t{position} - 1);
    std::size_t found = 0;
    for (const auto& [start, end, phase] : coding->segments) {
        const auto length = static_cast<std::int64_t>(end - start);
        for (; found < 3 && offset >= 0 && offset < length; ++found, ++offset) {
            const auto along = static_cast<std::uint64_t>(offset);
            codon.bases[codon.forward ? found : 2 - found] = codon.forward ? start + along : end - 1 - along;
        }
        if (found == 3)
            return codon.bases[0] < codon.bases[1] && codon.bases[1] < codon.bases[2] ? std::optional(codon)
                                                                                      : std::nullopt;
        offset -= length;
    }
    return {};
}

} // namespace thiolscan
