// An encoding turns a site into raw features. To add one, write its file and list it in encodings.cpp.
#pragma once

#include "engine/examples.hpp"
#include "kernels/words.hpp"

#include <cmath>
#include <string>
#include <utility>

namespace thiolscan {

enum class Scaling : std::uint8_t { none, min_max, standard };

struct Feature {
    std::string name;
    /// At any site, the raw values of an encoding's features with one `pool` add up to at most `limit`.
    std::size_t pool = 0;
    double limit = 0;
    double weight = 1; ///< the standard deviation after `Scaling::standard`
};

/// Values that are costly to compute for a protein, kept while its sites go by.
class ProteinMemo {
public:
    /// `describe(protein)`, rounded to bytes.
    std::span<const std::uint8_t> of(const Site& site, std::vector<double> (*describe)(std::string_view)) {
        if (std::exchange(protein_, site.protein().data()) != site.protein().data()) {
            bytes_.clear();
            for (const double value : describe(site.protein()))
                bytes_.push_back(static_cast<std::uint8_t>(std::lrint(value)));
        }
        return bytes_;
    }

private:
    const char* protein_ = nullptr;
    std::vector<std::uint8_t> bytes_;
};

struct EncodeJob {
    std::span<const Site> sites;
    std::size_t window;
    std::span<const double> learned;
    ProteinMemo& memo;
};

/// Exactly one of `words`, `bytes` and `reals` is set. The last two add to zeroed rows, `stride` values
/// apart.
struct Encoding {
    std::string_view name;
    std::string_view short_name; ///< also accepted
    Scaling scaling = Scaling::none;
    bool in_paper = true; ///< one of the first paper's eight; only these undergo t-test selection
    std::vector<Feature> (*features)(std::size_t window) = nullptr;
    kernels::WordTable (*words)(std::size_t window) = nullptr;
    void (*bytes)(const EncodeJob&, std::uint8_t* out, std::size_t stride) = nullptr;
    void (*reals)(const EncodeJob&, float* out, std::size_t stride) = nullptr;
    /// What the encoding takes from labelled sites, if anything.
    std::vector<double> (*learn)(const Examples&, std::size_t window) = nullptr;
};

/// Adds up one row for each residue. `rows` is indexed by residue code, `kernels::no_residue` included.
template <class Row>
Row sum_rows(std::string_view residues, const std::array<Row, kernels::alphabet_size + 1>& rows) {
    Row sums{};
    for (const char residue : residues)
        for (std::size_t i = 0; i < sums.size(); ++i)
            sums[i] += rows[kernels::code_of(residue)][i];
    return sums;
}

inline constexpr std::size_t narrowest_window = 5;
inline constexpr std::size_t widest_window = 61;

/// Throws a `UsageError` unless the window is odd and within those bounds.
void check_window(std::size_t window);

/// `-7` for the first place of a 15-residue window.
inline std::string place_name(std::size_t place, std::size_t window) {
    return place == window / 2 ? "0"
                               : fmt::format("{:+}", static_cast<int>(place) - static_cast<int>(window / 2));
}

namespace encodings {
extern const Encoding physicochemical, reduced_composition, bayes, binary, composition, pairs, triplets,
    reduced_triplets, context, detectability, protein, thiols;
}

std::span<const Encoding* const> all_encodings();

/// Throws a `UsageError` for an unknown name.
const Encoding& find_encoding(std::string_view name);

/// Names joined by `,` or `+`.
std::vector<const Encoding*> parse_encodings(std::string_view names);

} // namespace thiolscan
