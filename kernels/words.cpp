#include "kernels/words.hpp"

namespace thiolscan::kernels {
namespace {

using Word = Tile::Word;

// Whether a word is selected is unpredictable, so each is stored and only the cursor depends on it.
template <std::size_t Length>
Word* collect(std::string_view window, const std::uint16_t* columns, std::uint16_t site, Word* out) {
    constexpr std::size_t base = WordTable::base;
    std::size_t previous = code_of(window[Length == 3 ? 1 : 0]);
    std::size_t prefix = Length == 3   ? (code_of(window[0]) * base + previous) * base
                         : Length == 2 ? previous * base
                                       : 0;
#pragma GCC unroll 4
    for (const char residue : window.substr(Length - 1)) {
        const std::size_t last = code_of(residue);
        const std::uint16_t column = columns[prefix + last];
        *out = {column, site};
        out += column != WordTable::unused ? 1 : 0;
        prefix = Length == 3 ? (previous * base + last) * base : Length == 2 ? last * base : prefix + base;
        previous = last;
    }
    return out;
}

} // namespace

void collect_words(std::span<const Site> sites, std::size_t window, std::span<const WordTable> tables,
                   std::size_t width, Tile& tile) {
    const std::size_t rows = round_up(sites.size(), sites_per_step);
    tile.words.resize(sites.size() * window * tables.size());
    tile.word_starts.assign(rows + 1, 0);
    Word* out = tile.words.data();
    for (std::size_t i = 0; i < rows; ++i) {
        const auto site = static_cast<std::uint16_t>(i);
        for (const WordTable& table : i < sites.size() ? tables : tables.first(0)) {
            const std::string_view residues = sites[i].window(window);
            out = table.length == 3   ? collect<3>(residues, table.columns.data(), site, out)
                  : table.length == 2 ? collect<2>(residues, table.columns.data(), site, out)
                                      : collect<1>(residues, table.columns.data(), site, out);
        }
        tile.word_starts[i + 1] = static_cast<std::uint32_t>(out - tile.words.data());
    }

    // One more of a word that was seen n times adds (n + 1)^2 - n^2 to the norm.
    struct Seen {
        std::uint16_t site, count;
    };
    std::vector<Seen> seen(width);
    tile.word_norms.assign(rows, 0);
    for (const Word word : tile.words_of(0, rows)) {
        const auto count = static_cast<std::uint16_t>(
            seen[word.column].count * static_cast<unsigned>(seen[word.column].site == word.site));
        tile.word_norms[word.site] += 2U * count + 1;
        seen[word.column] = {word.site, static_cast<std::uint16_t>(count + 1)};
    }
}

} // namespace thiolscan::kernels
