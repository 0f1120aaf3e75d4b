// The sparse encodings: binary profile, pairs, triplets and reversal-invariant triplets, all as counts.
#include "engine/encoding/encoding.hpp"

namespace thiolscan {
namespace {

using kernels::alphabet_size;
using kernels::amino_acids;
using kernels::WordTable;

std::size_t key_of(std::string_view word) {
    std::size_t key = 0;
    for (const char residue : word)
        key = key * WordTable::base + kernels::code_of(residue);
    return key;
}

/// Visits the words in alphabetical order. With `Reversible`, a word stands for its reverse as well.
template <std::size_t Length, bool Reversible, class Visit>
void for_each_word(Visit visit) {
    constexpr std::size_t count = alphabet_size * alphabet_size * (Length == 3 ? alphabet_size : 1);
    std::array<char, Length> word{};
    for (std::size_t index = 0; index < count; ++index) {
        for (std::size_t i = Length, rest = index; i-- > 0; rest /= alphabet_size)
            word[i] = amino_acids[rest % alphabet_size];
        if (!Reversible || word.front() <= word.back())
            visit(word);
    }
}

template <std::size_t Length, bool Reversible>
std::vector<Feature> word_features(std::size_t window) {
    std::vector<Feature> features;
    for_each_word<Length, Reversible>([&](std::array<char, Length> word) {
        features.push_back(
            {.name = {word.data(), Length}, .limit = static_cast<double>(window - Length + 1)});
    });
    return features;
}

template <std::size_t Length, bool Reversible>
WordTable word_table(std::size_t /*window*/) {
    WordTable table{.length = Length};
    table.columns.assign(key_of(std::string(Length, kernels::padding)) + 1, WordTable::unused);
    std::uint16_t next = 0;
    for_each_word<Length, Reversible>([&](std::array<char, Length> word) {
        table.columns[key_of({word.data(), Length})] = next;
        if (Reversible)
            std::ranges::reverse(word);
        table.columns[key_of({word.data(), Length})] = next++;
    });
    return table;
}

std::vector<Feature> binary_features(std::size_t window) {
    std::vector<Feature> features;
    for (std::size_t place = 0; place < window; ++place)
        for (const char residue : amino_acids)
            features.push_back({residue + place_name(place, window), place, 1});
    return features;
}

WordTable binary_table(std::size_t window) {
    WordTable table{.length = 1};
    table.columns.assign(window * WordTable::base, WordTable::unused);
    for (std::size_t place = 0; place < window; ++place)
        for (std::size_t code = 0; code < alphabet_size; ++code)
            table.columns[place * WordTable::base + code] =
                static_cast<std::uint16_t>(place * alphabet_size + code);
    return table;
}

} // namespace

const Encoding encodings::binary{
    .name = "binary", .short_name = "one-hot", .features = binary_features, .words = binary_table};

const Encoding encodings::pairs{.name = "pairs",
                                .short_name = "pair",
                                .features = word_features<2, false>,
                                .words = word_table<2, false>};

const Encoding encodings::triplets{.name = "triplets",
                                   .short_name = "triplet",
                                   .features = word_features<3, false>,
                                   .words = word_table<3, false>};

const Encoding encodings::reduced_triplets{.name = "reduced-triplets",
                                           .short_name = "reduced-triplet",
                                           .features = word_features<3, true>,
                                           .words = word_table<3, true>};

} // namespace thiolscan
