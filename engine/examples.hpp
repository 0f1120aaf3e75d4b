// Labelled sites.
#pragma once

#include "io/fasta/proteins.hpp"
#include "kernels/residues.hpp"

#include <vector>

namespace thiolscan {

using kernels::Site;

static_assert(io::Proteins::padding >= kernels::reach);

/// The residue at `offset`, from 0, of a protein. Valid while `proteins` is unchanged.
inline Site site_at(const io::Proteins& proteins, std::size_t protein, std::size_t offset) {
    const std::string_view sequence = proteins.sequence(protein);
    return {sequence.data() + offset, static_cast<std::uint32_t>(offset),
            static_cast<std::uint32_t>(sequence.size() - offset - 1)};
}

struct Example {
    Site site;
    std::uint32_t protein;
    std::uint32_t group; ///< relatives share one, and stay together in folds and resamples
    bool label;
};

using Examples = std::vector<Example>;

/// The examples are sorted by protein and position, and point into `proteins`.
struct Dataset {
    io::Proteins proteins;
    Examples examples;
};

inline std::vector<Site> sites_of(const Examples& examples) {
    std::vector<Site> sites(examples.size());
    std::ranges::transform(examples, sites.begin(), &Example::site);
    return sites;
}

inline std::size_t count_positives(const Examples& examples) {
    return static_cast<std::size_t>(std::ranges::count(examples, true, &Example::label));
}

/// Calls `visit(first, count)` for each protein's run of examples.
template <class Visit>
void for_each_protein(const Examples& examples, Visit visit) {
    for (std::size_t first = 0, end = 0; first < examples.size(); first = end) {
        while (end < examples.size() && examples[end].protein == examples[first].protein)
            ++end;
        visit(first, end - first);
    }
}

template <class Item>
std::vector<Item> pick(const std::vector<Item>& items, std::span<const std::size_t> indices) {
    std::vector<Item> picked;
    picked.reserve(indices.size());
    for (const std::size_t index : indices)
        picked.push_back(items[index]);
    return picked;
}

} // namespace thiolscan
