// The altered datasets of the audit. Each example keeps its protein's number and group, and so its fold.
#pragma once

#include "engine/examples.hpp"

namespace thiolscan {

/// The second paper's window reaches this far.
inline constexpr std::size_t potential_radius = 10;

/// The residues of each protein in random order. Every cysteine takes its label along.
Dataset shuffle_proteins(const Dataset& data, std::uint64_t seed);

/// Every `residue` of the labelled proteins. As in the paper, it is a positive if all labelled cysteines of
/// its protein are.
Examples centre_on(const Dataset& data, char residue);

/// Each site in a protein of its own that shows only the residues from `nearest` to `farthest` places away.
Dataset keep_places(const Examples& examples, std::size_t nearest, std::size_t farthest);

/// Up to `most` random sites.
Examples sample_sites(const Examples& examples, std::size_t most, std::uint64_t seed);

/// All sites of random proteins, up to about `most`.
Examples sample_proteins(const Examples& examples, std::size_t most, std::uint64_t seed);

} // namespace thiolscan
