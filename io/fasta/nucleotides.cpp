#include "io/fasta/nucleotides.hpp"

#include <algorithm>
#include <cstdint>

namespace thiolscan::io {
namespace {

constexpr std::size_t step = 32;

/// Without branches or a table, so that the compiler vectorises it.
std::uint8_t count_others(std::string_view letters) {
    std::uint8_t others = 0;
    for (const char letter : letters) {
        const auto lower = static_cast<std::uint8_t>(letter | ' ');
        std::uint8_t least = 1;
        for (const char base : {'a', 'c', 'g', 't', 'u', 'n'})
            least = std::min(least, static_cast<std::uint8_t>(lower ^ base));
        others += least;
    }
    return others;
}

} // namespace

bool looks_like_nucleotides(std::string_view letters) {
    if (letters.size() < nucleotide_evidence)
        return false;
    std::size_t others = 0;
    for (std::size_t first = 0; first < letters.size(); first += step) {
        others += count_others(letters.substr(first, step));
        if (others > letters.size() / 10)
            return false;
    }
    const auto occurs = [&](const char* base) {
        return letters.find_first_of(base) != std::string_view::npos;
    };
    return std::ranges::count_if(std::initializer_list<const char*>{"Aa", "Cc", "Gg", "TtUu"}, occurs) >= 3;
}

} // namespace thiolscan::io
