// Made-up proteins and labels, whose right answer is known.
#pragma once

#include "engine/examples.hpp"
#include "engine/random.hpp"

#include <functional>
#include <string>

namespace thiolscan::testing {

inline Random seeded(std::uint64_t seed) {
    return {seed, Stream::sample};
}

/// Uniform in [0, 1).
double uniform(Random& random);

std::string random_sequence(Random& random, std::size_t length,
                            std::string_view letters = kernels::amino_acids);

/// Ordinary proteins, short ones, repeats, and ones with letters that match nothing.
io::Proteins awkward_proteins(Random& random, std::size_t count);

std::vector<Site> cysteines_of(const io::Proteins& proteins);

enum class Signal : std::uint8_t {
    none,        ///< labels are random
    motif,       ///< sites stand in WKCDW, and every protein has both labels
    composition, ///< all cysteines of a protein are sites if it is rich in G, N and S
};

/// Proteins of 120 residues with four cysteines, each protein a group of its own.
Dataset planted(Signal signal, std::size_t proteins, std::uint64_t seed = 1);

std::string fasta_of(const io::Proteins& proteins);
std::string table_of(const Dataset& data);

/// Runs `check` once under each instruction set that this processor has.
void on_every_target(const std::function<void()>& check);

} // namespace thiolscan::testing
