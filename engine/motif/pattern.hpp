// A PROSITE pattern, and matching it at one place.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace thiolscan {

/// Letters are 1 to 26, `*` and `.` are 27, and padding is 0, which no pattern matches.
constexpr std::uint32_t letter_code(char c) {
    return c >= 'A' ? static_cast<std::uint32_t>(c) & 31 : c == '-' ? 0 : 27;
}

struct Pattern {
    static constexpr std::size_t longest = 5000;
    static constexpr std::uint32_t any_residue = (1U << 28) - 2;

    struct Element {
        std::uint32_t letters = 0; ///< a bit for each `letter_code`
        std::uint32_t least = 1;
        std::uint32_t most = 1;
        bool or_start = false; ///< `[<M]`: may be absent at the start of the protein
        bool or_end = false;   ///< `[G>]`
    };

    std::vector<Element> elements;
    bool at_start = false;
    bool at_end = false;

    /// Fails with a message that shows the pattern and points at the place.
    static Pattern parse(std::string_view text);

    /// Leaves in `ends`, ascending, where the matches that start at `start` end. `scratch` is for reuse.
    void match(std::string_view protein, std::size_t start, std::vector<std::size_t>& ends,
               std::vector<std::size_t>& scratch) const;
};

struct Motif {
    std::string id, name;
    Pattern pattern;
};

} // namespace thiolscan
