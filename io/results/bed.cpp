// BED12: each site's codon on the genome, coloured by confidence.
#include "io/results/escape.hpp"
#include "io/results/line.hpp"
#include "io/results/rows.hpp"

namespace thiolscan::io {
namespace {

class BedWriter final : public RowWriter {
public:
    using RowWriter::RowWriter;

    void start_protein(const ProteinResult& protein) override {
        before_.clear();
        add_percent_encoded(protein.id, before_, [](std::uint8_t byte) { return !is_printable(byte); });
    }

    void add(const SiteResult& site, Buffer& out) override {
        constexpr std::array<std::string_view, confidence_names.size()> colours{"196,201,208", "103,169,207",
                                                                                "239,138,98", "178,24,43"};
        const Codon& codon = *site.codon;
        const std::uint64_t start = codon.bases.front();
        const std::uint64_t end = codon.bases.back() + 1;
        // BED's score is a whole number up to 1000. This maps -2 to 2, where nearly all scores lie, onto
        // that.
        const auto shade =
            static_cast<std::uint32_t>(std::lrint(std::clamp(500 + 250 * site.calls[0].score, 0.0, 1000.0)));

        std::array<std::uint64_t, 3> offsets{};
        std::array<std::uint32_t, 3> sizes{1};
        std::size_t blocks = 1;
        for (std::size_t i = 1; i < codon.bases.size(); ++i) {
            if (codon.bases[i] != codon.bases[i - 1] + 1)
                offsets[blocks++] = codon.bases[i] - start;
            ++sizes[blocks - 1];
        }
        Line line(out, room(site) + codon.sequence.size());
        line << codon.sequence << '\t' << start << '\t' << end << '\t' << before_.view() << ":C"
             << site.position << '\t' << shade << '\t' << (codon.forward ? '+' : '-') << '\t' << start << '\t'
             << end << '\t' << colours[static_cast<std::size_t>(site.calls[0].confidence)] << '\t' << blocks;
        for (std::size_t block = 0; block < blocks; ++block)
            line << (block == 0 ? '\t' : ',') << sizes[block];
        for (std::size_t block = 0; block < blocks; ++block)
            line << (block == 0 ? '\t' : ',') << offsets[block];
        line << '\n';
    }
};

} // namespace

std::unique_ptr<RowWriter> bed_writer(const Layout& layout) {
    return std::make_unique<BedWriter>(layout);
}

} // namespace thiolscan::io
