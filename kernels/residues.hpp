// The amino-acid alphabet, and the layout of sequences that every kernel relies on.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace thiolscan::kernels {

inline constexpr std::string_view amino_acids = "ACDEFGHIKLMNPQRSTVWY";
inline constexpr std::size_t alphabet_size = amino_acids.size();

/// The code of padding and of every letter outside `amino_acids`. It matches no feature.
inline constexpr std::uint8_t no_residue = alphabet_size;

/// Kernels read up to `reach` bytes on either side of a site without a bounds check, so each protein
/// lies between runs of at least that many `padding` characters.
inline constexpr std::size_t reach = 64;
inline constexpr char padding = '-';

inline constexpr auto residue_codes = [] {
    std::array<std::uint8_t, 256> codes{};
    codes.fill(no_residue);
    for (std::size_t code = 0; code < alphabet_size; ++code)
        codes[static_cast<unsigned char>(amino_acids[code])] = static_cast<std::uint8_t>(code);
    return codes;
}();

constexpr std::uint8_t code_of(char residue) {
    return residue_codes[static_cast<unsigned char>(residue)];
}

/// One residue of a padded, upper-case protein.
struct Site {
    const char* centre;
    std::uint32_t before; ///< residues of the protein ahead of the site
    std::uint32_t after;

    [[nodiscard]] std::uint32_t position() const { return before + 1; }
    [[nodiscard]] std::string_view protein() const {
        return {centre - before, std::size_t{before} + after + 1};
    }
    [[nodiscard]] std::string_view window(std::size_t width) const { return {centre - width / 2, width}; }
};

} // namespace thiolscan::kernels
