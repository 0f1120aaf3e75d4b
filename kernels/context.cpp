#include "kernels/context.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/context.cpp"
#include <hwy/foreach_target.h>

#include "kernels/bytes-inl.hpp"

#ifndef THIOLSCAN_CONTEXT_TABLES
#define THIOLSCAN_CONTEXT_TABLES
namespace thiolscan::kernels {
namespace {

// Adding up the rows of a stretch of residues counts everything about it at once.
using Tally = std::array<std::uint8_t, 32>;
constexpr std::size_t first_class = alphabet_size;
constexpr std::size_t hydrophobic = 30;
constexpr std::size_t hydropathy = 31;

alignas(32) constexpr auto tally_rows = [] {
    // Kyte and Doolittle's scale in five steps, so that the sum over 61 residues fits in a byte.
    constexpr std::array<std::string_view, 5> by_hydropathy{"DEHKNQR", "PY", "GSTW", "ACFM", "ILV"};
    std::array<Tally, 128> rows{};
    const auto mark = [&](std::string_view letters, std::size_t column, std::size_t value) {
        for (const char letter : letters)
            rows[static_cast<unsigned char>(letter)][column] = static_cast<std::uint8_t>(value);
    };
    for (std::size_t i = 0; i < alphabet_size; ++i)
        mark(amino_acids.substr(i, 1), i, 1);
    for (std::size_t i = 0; i < residue_classes.size(); ++i)
        mark(residue_classes[i], first_class + i, 1);
    for (std::size_t i = 0; i < by_hydropathy.size(); ++i)
        mark(by_hydropathy[i], hydropathy, i);
    mark("FILMVWY", hydrophobic, 1);
    return rows;
}();

const auto logs = [] {
    std::array<std::uint8_t, 2 * reach + 1> table{};
    for (std::size_t distance = 1; distance < table.size(); ++distance)
        table[distance] = static_cast<std::uint8_t>(std::lround(6 * std::log(static_cast<double>(distance))));
    return table;
}();

} // namespace
} // namespace thiolscan::kernels
#endif

HWY_BEFORE_NAMESPACE();
namespace thiolscan::kernels::HWY_NAMESPACE {

/// For each residue within 32 of the site, where its row starts, in units of 8 bytes: an address mode can
/// scale by that.
using RowOffsets = std::array<std::uint8_t, 64>;

HWY_INLINE void locate_rows(const char* centre, RowOffsets& offsets) {
    constexpr hn::CappedTag<std::uint8_t, 64> d;
    for (std::size_t i = 0; i < offsets.size(); i += hn::MaxLanes(d)) {
        const auto letters = hn::LoadU(d, reinterpret_cast<const std::uint8_t*>(centre) - 32 + i);
        const auto row = hn::SaturatedSub(letters, hn::Set(d, 'A' - 1));
        hn::StoreU(hn::Add(hn::Add(row, row), hn::Add(row, row)), d, &offsets[i]);
    }
}

/// Counts from `before` residues ahead of the site to `after` residues past it.
HWY_INLINE Tally tally(const RowOffsets& offsets, std::size_t before, std::size_t after) {
    constexpr hn::CappedTag<std::uint8_t, 32> d;
    Tally sums;
    for (std::size_t lane = 0; lane < sums.size(); lane += hn::MaxLanes(d)) {
        auto sum = hn::Zero(d);
        const std::uint8_t* const rows = reinterpret_cast<const std::uint8_t*>(&tally_rows['A' - 1]) + lane;
#pragma GCC unroll 64
        for (std::size_t i = 32 - before; i <= 32 + after; ++i)
            sum = hn::Add(sum, hn::Load(d, rows + std::size_t{8} * offsets[i]));
        hn::StoreU(sum, d, &sums[lane]);
    }
    return sums;
}

/// Where something stands around a site: bit 63 of `left` is the residue before it, bit 0 of `right` itself.
struct Marks {
    std::uint64_t left, right;

    [[nodiscard]] std::uint32_t distance_left(std::uint32_t limit = context_radius) const {
        return std::min(static_cast<std::uint32_t>(std::countl_zero(left)) + 1, limit);
    }
    [[nodiscard]] std::uint32_t distance_right(std::uint32_t limit = context_radius) const {
        return std::min(static_cast<std::uint32_t>(std::countr_zero(right)), limit);
    }
    /// The residues that stand just before a marked one.
    [[nodiscard]] Marks preceding() const { return {left >> 1 | right << 63, right >> 1}; }
    Marks operator|(Marks other) const { return {left | other.left, right | other.right}; }
    [[nodiscard]] Marks without(Marks other) const { return {left & ~other.left, right & ~other.right}; }
};

HWY_INLINE Marks marks(const Site& site, char letter) {
    return {where(site.centre - 64, letter), where(site.centre, letter)};
}

HWY_INLINE std::uint8_t flag(bool set) {
    return static_cast<std::uint8_t>(static_cast<unsigned>(set) * Context::flag);
}

/// Without the branch of `||`.
HWY_INLINE std::uint8_t flag_either(bool a, bool b) {
    return flag(a) | flag(b);
}

/// `count` in steps of `step`, cut off at `most`.
HWY_INLINE std::uint8_t level(std::uint32_t count, std::uint32_t most, std::uint32_t step) {
    return static_cast<std::uint8_t>(std::min(count, most) * step);
}

HWY_INLINE std::uint8_t acids_around(const char* cut) {
    std::uint32_t count = 0;
    for (const char residue : std::string_view(cut - 2, 5))
        count += tally_rows[static_cast<unsigned char>(residue)][first_class + 3];
    return level(count, 5, 6);
}

HWY_INLINE void describe(const Site& site, Context& out) {
    const char* const centre = site.centre;
    RowOffsets offsets;
    locate_rows(centre, offsets);
    const Marks basic = marks(site, 'K') | marks(site, 'R');
    const Marks outside = marks(site, padding);
    const Marks termini = outside | outside.preceding();
    const Marks cuts = basic.without(marks(site, 'P').preceding()) | termini;
    const Marks cysteines = marks(site, 'C').without({0, 1});

    // The peptide runs from `start - 1` residues before the site to `end` residues after it.
    const std::uint32_t start = cuts.distance_left(context_radius - 2);
    const std::uint32_t end = cuts.distance_right(context_radius - 2);
    const std::uint32_t length = start + end;
    const std::uint32_t left_cysteine = cysteines.distance_left();
    const std::uint32_t right_cysteine = cysteines.distance_right();
    out.peptide_length = logs[length];
    out.peptide_has_cysteine = flag_either(left_cysteine < start, right_cysteine <= end);
    out.to_peptide_start = logs[start];
    out.to_peptide_end = logs[end + 1];
    out.to_nearer_cysteine = logs[std::min(left_cysteine, right_cysteine)];
    out.to_farther_cysteine = logs[std::max(left_cysteine, right_cysteine)];
    out.peptide_too_short = level(8 - std::min(length, 8U), 4, 6);
    out.peptide_too_long = level(std::max(length, 20U) - 20, 25, 1);

    const Marks beyond{cuts.left << start, cuts.right >> end >> 1};
    out.previous_peptide_length = logs[beyond.distance_left(std::min(30U, context_radius - start))];
    out.next_peptide_length = logs[beyond.distance_right(std::min(30U, context_radius - 1 - end) - 1) + 1];
    out.acids_at_start = acids_around(centre - start);
    out.acids_at_end = acids_around(centre + end);
    out.to_n_terminus = logs[std::min(site.before + 1, context_radius)];
    out.to_c_terminus = logs[std::min(site.after + 1, context_radius)];

    const Marks strict_cuts = basic | termini;
    const std::uint32_t strict_start = strict_cuts.distance_left(start);
    const std::uint32_t strict_end = strict_cuts.distance_right(end);
    out.strict_length = logs[strict_start + strict_end];
    out.strict_has_cysteine = flag_either(left_cysteine < strict_start, right_cysteine <= strict_end);

    const int around = std::popcount(cysteines.left >> (64 - context_radius)) +
                       std::popcount(cysteines.right << (63 - context_radius));
    out.cysteines = level(static_cast<std::uint32_t>(around), 7, 4);
    out.cxxc = flag_either(centre[-3] == 'C', centre[3] == 'C');
    out.follows_lysine = flag(*(centre - start) == 'K');
    out.ends_in_lysine = flag(centre[end] == 'K');
    out.first_peptide = flag(start > site.before);
    out.last_peptide = flag(end >= site.after);

    const std::uint32_t counted_before = std::min(start - 1, wide_radius);
    const std::uint32_t counted_after = std::min(end, wide_radius);
    const Tally peptide = tally(offsets, counted_before, counted_after);
    const Tally wide = tally(offsets, wide_radius, wide_radius);
    const Tally near = tally(offsets, near_radius, near_radius);
    const Tally& itself = tally_rows[static_cast<unsigned char>(*centre)];
    for (std::size_t i = 0; i < alphabet_size; ++i)
        out.wide[i] = static_cast<std::uint8_t>(wide[i] - itself[i]);
    std::memcpy(out.peptide.data(), peptide.data(), alphabet_size);
    for (std::size_t i = 0; i < out.near.size(); ++i)
        out.near[i] = static_cast<std::uint8_t>(near[first_class + i] - itself[first_class + i]);
    out.peptide_hydrophobics = level(peptide[hydrophobic], 15, 2);
    out.peptide_hydropathy = level(peptide[hydropathy] * 10U / (counted_before + counted_after + 1), 30, 1);
    out.peptide_acids = level(peptide[first_class + 3], 6, 4);
    out.peptide_histidines = level(peptide[code_of('H')], 3, 8);
}

void describe_all(std::span<const Site> sites, std::uint8_t* out, std::size_t stride) {
    for (const Site& site : sites) {
        describe(site, *reinterpret_cast<Context*>(out));
        out += stride;
    }
}

} // namespace thiolscan::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
#include "kernels/dispatch.hpp"

namespace thiolscan::kernels {

std::uint8_t log_distance(std::uint32_t distance) {
    return logs.at(distance);
}

void describe_contexts(std::span<const Site> sites, std::uint8_t* out, std::size_t stride) {
    THIOLSCAN_DISPATCH(describe_all)(sites, out, stride);
}

} // namespace thiolscan::kernels
#endif
