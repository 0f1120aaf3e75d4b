// Dense byte features of a site's surroundings: residue counts, its tryptic peptide, its neighbours.
#pragma once

#include "kernels/residues.hpp"

#include <span>

namespace thiolscan::kernels {

inline constexpr std::array<std::string_view, 10> residue_classes{"AG",   "ILV", "FWY", "DE", "KR",
                                                                  "NQST", "P",   "C",   "H",  "M"};

/// An index into `residue_classes`; their number for a letter that is in none.
inline std::size_t class_of(char residue) {
    static constexpr auto by_code = [] {
        std::array<std::uint8_t, alphabet_size + 1> classes{};
        classes[no_residue] = residue_classes.size();
        for (std::size_t i = 0; i < residue_classes.size(); ++i)
            for (const char member : residue_classes[i])
                classes[code_of(member)] = static_cast<std::uint8_t>(i);
        return classes;
    }();
    return by_code[code_of(residue)];
}

/// Distances are cut off here, so no residue further from the site changes its features.
inline constexpr std::uint32_t context_radius = 60;
inline constexpr std::uint32_t wide_radius = 30;
inline constexpr std::uint32_t near_radius = 3;

/// The features of one site. A distance d is stored as `log_distance(d)` and a flag as 0 or `flag`, so that
/// all of them spread over a similar range of a byte. Trypsin cuts after K or R, except before P.
struct Context {
    static constexpr std::uint8_t flag = 16;
    static constexpr std::uint8_t largest_scalar = 30;

    std::array<std::uint8_t, alphabet_size> wide;          ///< counts within `wide_radius`, without the site
    std::array<std::uint8_t, alphabet_size> peptide;       ///< counts in the peptide, as far as `wide_radius`
    std::array<std::uint8_t, residue_classes.size()> near; ///< counts within `near_radius`

    std::uint8_t peptide_length, peptide_has_cysteine, to_peptide_start, to_peptide_end;
    std::uint8_t to_nearer_cysteine, to_farther_cysteine;
    std::uint8_t peptide_hydrophobics, peptide_hydropathy, peptide_acids, peptide_histidines;
    std::uint8_t peptide_too_short, peptide_too_long;
    std::uint8_t previous_peptide_length, next_peptide_length, acids_at_start, acids_at_end;
    std::uint8_t to_n_terminus, to_c_terminus;
    std::uint8_t strict_length, strict_has_cysteine; ///< the peptide if trypsin also cut before P
    std::uint8_t cysteines, cxxc;
    std::uint8_t follows_lysine, ends_in_lysine, first_peptide, last_peptide;
};

/// round(6 ln d): at most `Context::largest_scalar` for the distances that occur.
std::uint8_t log_distance(std::uint32_t distance);

/// Writes a `Context` for each site, `stride` bytes apart.
void describe_contexts(std::span<const Site> sites, std::uint8_t* out, std::size_t stride);

inline Context describe_context(const Site& site) {
    Context context{};
    describe_contexts({&site, 1}, reinterpret_cast<std::uint8_t*>(&context), sizeof context);
    return context;
}

} // namespace thiolscan::kernels
