// Finding the sites in a run of padded proteins.
#pragma once

#include <cstddef>
#include <span>
#include <string_view>

namespace thiolscan::kernels {

/// Stores the offsets at which `letter` stands in `residues`, starting at `cursor`, until `found` is full
/// or the text ends. Advances `cursor` and returns how many it stored. `residues` ends in `reach` bytes of
/// padding.
std::size_t find_letter(std::string_view residues, char letter, std::size_t& cursor,
                        std::span<std::size_t> found);

} // namespace thiolscan::kernels
