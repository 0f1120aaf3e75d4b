#include "engine/audit/controls.hpp"

#include "engine/random.hpp"

namespace thiolscan {
namespace {

/// Points the examples at (record, offset) in the dataset's finished proteins.
void attach(Dataset& data, std::span<const std::pair<std::size_t, std::size_t>> places) {
    for (std::size_t i = 0; i < places.size(); ++i)
        data.examples[i].site = site_at(data.proteins, places[i].first, places[i].second);
}

} // namespace

Dataset shuffle_proteins(const Dataset& data, std::uint64_t seed) {
    Dataset shuffled{.examples = data.examples};
    Random random(seed, Stream::residues);
    std::vector<std::pair<std::size_t, std::size_t>> places;
    for_each_protein(data.examples, [&](std::size_t first, std::size_t count) {
        const std::string_view original = data.examples[first].site.protein();
        const std::vector<std::size_t> moved_to = random.permutation(original.size());
        std::string sequence(original);
        for (std::size_t i = 0; i < original.size(); ++i)
            sequence[moved_to[i]] = original[i];
        for (const Example& example : std::span(data.examples).subspan(first, count))
            places.emplace_back(shuffled.proteins.size(), moved_to[example.site.before]);
        shuffled.proteins.add("", sequence);
    });
    attach(shuffled, places);
    return shuffled;
}

Examples centre_on(const Dataset& data, char residue) {
    Examples centred;
    for_each_protein(data.examples, [&](std::size_t first, std::size_t count) {
        const Example& any = data.examples[first];
        const bool label = std::ranges::all_of(std::span(&any, count), &Example::label);
        const std::string_view sequence = any.site.protein();
        for (std::size_t at = sequence.find(residue); at != std::string_view::npos;
             at = sequence.find(residue, at + 1))
            centred.push_back({site_at(data.proteins, any.protein, at), any.protein, any.group, label});
    });
    return centred;
}

Dataset keep_places(const Examples& examples, std::size_t nearest, std::size_t farthest) {
    Dataset masked{.examples = examples};
    std::vector<std::pair<std::size_t, std::size_t>> places;
    for (const Example& example : examples) {
        std::string window(example.site.window(2 * potential_radius + 1));
        for (std::size_t i = 0; i < window.size(); ++i) {
            const std::size_t distance = std::max(i, potential_radius) - std::min(i, potential_radius);
            if (window[i] == kernels::padding ||
                (distance > 0 && (distance < nearest || distance > farthest)))
                window[i] = 'X';
        }
        places.emplace_back(masked.proteins.size(), potential_radius);
        masked.proteins.add("", window);
    }
    attach(masked, places);
    return masked;
}

Examples sample_sites(const Examples& examples, std::size_t most, std::uint64_t seed) {
    if (examples.size() <= most)
        return examples;
    std::vector<std::size_t> kept = Random(seed, Stream::sample).permutation(examples.size());
    kept.resize(most);
    std::ranges::sort(kept);
    return pick(examples, kept);
}

Examples sample_proteins(const Examples& examples, std::size_t most, std::uint64_t seed) {
    Random random(seed, Stream::sample);
    Examples kept;
    for_each_protein(examples, [&](std::size_t first, std::size_t count) {
        if (random.below(examples.size()) < most)
            std::ranges::copy(std::span(examples).subspan(first, count), std::back_inserter(kept));
    });
    return kept;
}

} // namespace thiolscan
