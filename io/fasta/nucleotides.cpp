#include "io/fasta/nucleotides.hpp"

#include <array>
#include <bit>
#include <cstdint>

namespace thiolscan::io {
namespace {

constexpr unsigned any_base = 16;

constexpr auto base_bits = [] {
    std::array<std::uint8_t, 256> bits{};
    for (const auto& [letter, bit] :
         {std::pair{'A', 1U}, {'C', 2U}, {'G', 4U}, {'T', 8U}, {'U', 8U}, {'N', any_base}})
        bits[static_cast<unsigned char>(letter)] = bits[static_cast<unsigned char>(letter - 'A' + 'a')] =
            static_cast<std::uint8_t>(bit);
    return bits;
}();

} // namespace

bool looks_like_nucleotides(std::string_view letters) {
    if (letters.size() < nucleotide_evidence)
        return false;
    std::size_t others = 0;
    unsigned seen = 0;
    for (const char letter : letters) {
        const unsigned bit = base_bits[static_cast<unsigned char>(letter)];
        seen |= bit;
        others += bit == 0 ? 1 : 0;
        if (others > letters.size() / 10)
            return false;
    }
    return std::popcount(seen & ~any_base) >= 3;
}

} // namespace thiolscan::io
