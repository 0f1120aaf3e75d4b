#include "tests/support/made_up.hpp"

#include "engine/scan/tiler.hpp"
#include "kernels/simd.hpp"

#include <gtest/gtest.h>

namespace thiolscan::testing {

double uniform(Random& random) {
    return static_cast<double>(random.below(1U << 30)) / (1U << 30);
}

std::string random_sequence(Random& random, std::size_t length, std::string_view letters) {
    std::string sequence(length, ' ');
    for (char& residue : sequence)
        residue = letters[random.below(letters.size())];
    return sequence;
}

io::Proteins awkward_proteins(Random& random, std::size_t count) {
    constexpr auto alphabets =
        std::to_array<std::string_view>({kernels::amino_acids, kernels::amino_acids,
                                         "ACDEFGHIKLMNPQRSTVWYCCXUBZJO", "WWWWWWWWWWWWC", "KRPCDE", "C"});
    io::Proteins proteins;
    for (std::size_t i = 0; i < count; ++i) {
        const std::string_view letters = alphabets[random.below(alphabets.size())];
        const std::size_t length = random.below(letters.size() < 8 || random.below(3) == 0 ? 20 : 300);
        proteins.add(fmt::format("p{} made up", i),
                     random_sequence(random, length, letters) + (i == 0 ? "C" : ""));
    }
    return proteins;
}

std::vector<Site> cysteines_of(const io::Proteins& proteins) {
    std::vector<Site> sites;
    std::size_t cursor = 0;
    for (Tiler tiler(proteins, cursor); tiler.next();)
        sites.insert(sites.end(), tiler.sites().begin(), tiler.sites().end());
    return sites;
}

Dataset planted(Signal signal, std::size_t proteins, std::uint64_t seed) {
    constexpr std::string_view plain = "ADEFGHIKLMNPQRSTVWY";
    Random random = seeded(seed);
    Dataset data;
    std::vector<std::size_t> offsets;
    for (std::uint32_t protein = 0; protein < proteins; ++protein) {
        const bool rich = signal == Signal::composition && protein % 2 == 0;
        std::string sequence = random_sequence(random, 120, rich ? "ADEFGHIKLMNPQRSTVWYGGGNNNSSS" : plain);
        for (std::size_t i = 0; i < 4; ++i) {
            const bool label = signal == Signal::none    ? random.below(2) == 0
                               : signal == Signal::motif ? (i + protein) % 2 == 0
                                                         : rich;
            offsets.push_back(30 * i + 5 + random.below(20));
            sequence[offsets.back()] = 'C';
            if (signal == Signal::motif && label)
                sequence.replace(offsets.back() - 2, 5, "WKCDW");
            data.examples.push_back({{}, protein, protein, label});
        }
        data.proteins.add(fmt::format("p{}", protein), sequence);
    }
    for (std::size_t i = 0; i < offsets.size(); ++i)
        data.examples[i].site = site_at(data.proteins, data.examples[i].protein, offsets[i]);
    return data;
}

std::string fasta_of(const io::Proteins& proteins) {
    std::string text;
    for (std::size_t i = 0; i < proteins.size(); ++i) {
        text += fmt::format(">{}\n", proteins.header(i));
        for (std::size_t start = 0; start < proteins.sequence(i).size(); start += 60)
            text += fmt::format("{}\n", proteins.sequence(i).substr(start, 60));
    }
    return text;
}

std::string table_of(const Dataset& data) {
    std::string text = "protein\tposition\tlabel\tgroup\n";
    for (const Example& example : data.examples)
        text += fmt::format("{}\t{}\t{:d}\tg{}\n", data.proteins.id(example.protein), example.site.position(),
                            example.label, example.group);
    return text;
}

void on_every_target(const std::function<void()>& check) {
    std::vector<std::string> names = kernels::instruction_sets();
    std::ranges::reverse(names); // which leaves the best one chosen
    for (const std::string& name : names) {
        SCOPED_TRACE(name);
        ASSERT_TRUE(kernels::use_instruction_set(name));
        check();
    }
}

} // namespace thiolscan::testing
