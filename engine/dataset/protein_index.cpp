#include "engine/dataset/protein_index.hpp"

#include "io/fasta/header.hpp"
#include "io/text.hpp"

namespace thiolscan {

NameKeys keys_of(std::string_view name) {
    const std::string_view id = io::first_word(name.starts_with('>') ? name.substr(1) : name);
    const std::string_view accession = io::accession_of(id);
    // An isoform shares its entry name with the main sequence.
    const bool isoform = accession.find('-') != std::string_view::npos;
    return {std::string(id), io::to_lower(id), io::to_lower(accession),
            io::to_lower(isoform ? "" : io::entry_name_of(id)), io::to_lower(io::without_version(accession))};
}

ProteinIndex::ProteinIndex(const io::Proteins& proteins) {
    for (std::uint32_t i = 0; i < proteins.size(); ++i) {
        NameKeys keys = keys_of(proteins.id(i));
        for (std::size_t kind = 0; kind < keys.size(); ++kind)
            if (!keys[kind].empty())
                by_key_[kind].emplace(std::move(keys[kind]), i);
    }
}

std::vector<std::uint32_t> ProteinIndex::find(std::string_view name, bool prefix) const {
    const NameKeys keys = keys_of(name);
    std::vector<std::uint32_t> found;
    for (std::size_t kind = 0; kind < keys.size() && found.empty(); ++kind) {
        // The name is looked up as it is among entry names and versionless accessions: another version of a
        // sequence may be numbered differently.
        const auto [first, last] = by_key_[kind].equal_range(keys[std::min<std::size_t>(kind, 2)]);
        for (auto match = first; match != last; ++match)
            found.push_back(match->second);
    }
    if (prefix && found.empty())
        for (auto match = by_key_[0].lower_bound(name);
             match != by_key_[0].end() && match->first.starts_with(name); ++match)
            found.push_back(match->second);
    return found;
}

} // namespace thiolscan
