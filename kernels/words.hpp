// Sparse features: the triplets, pairs or single residues of a window, looked up in a table.
#pragma once

#include "kernels/residues.hpp"
#include "kernels/tile.hpp"

namespace thiolscan::kernels {

/// Maps each word of a window to its sparse column.
struct WordTable {
    static constexpr std::uint16_t unused = 0xffff;
    static constexpr std::size_t base = alphabet_size + 1;

    /// 2 or 3: the key is the word's residue codes as a number in `base`.
    /// 1: the key is the place in the window times `base`, plus the residue code.
    std::size_t length = 3;
    std::vector<std::uint16_t> columns; ///< by key
};

/// Fills the word fields of `tile`. All columns are below `width`, and there are at most 65,536 sites.
void collect_words(std::span<const Site> sites, std::size_t window, std::span<const WordTable> tables,
                   std::size_t width, Tile& tile);

} // namespace thiolscan::kernels
