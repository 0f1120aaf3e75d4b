#include "engine/motif/motifs.hpp"

#include "engine/motif/matcher.hpp"
#include "engine/statistics.hpp"
#include "io/results/escape.hpp"
#include "io/results/line.hpp"
#include "io/text.hpp"

#include <atomic>
#include <numeric>

namespace thiolscan {
namespace {

/// Fewer where wide ranges give each start many long rows, which would otherwise pile up in memory.
std::size_t starts_at_a_time(std::span<const Motif> motifs) {
    std::size_t most_bytes = 1;
    for (const Motif& motif : motifs) {
        std::size_t lengths = 1;
        std::size_t longest = 0;
        for (const Pattern::Element& element : motif.pattern.elements) {
            lengths += element.most - element.least;
            longest += element.most;
        }
        most_bytes = std::max(most_bytes, lengths * longest);
    }
    return std::clamp<std::size_t>((64 << 20) / most_bytes, 1, 8192);
}

/// For each motif: the negatives and the positives in whose window it matches.
std::vector<std::array<std::size_t, 2>> count_windows(const Dataset& data, std::span<const Motif> motifs,
                                                      std::size_t window) {
    const Matcher matcher(motifs);
    std::vector<std::array<std::size_t, 2>> counts(motifs.size());
    std::vector<const Example*> counted_for(motifs.size());
    for (const Example& example : data.examples) {
        const auto centre = static_cast<std::size_t>(example.site.centre - data.proteins.residues.data());
        matcher.find(data.proteins, centre - window / 2, centre + window / 2 + 1,
                     [&](const MotifMatch& match) {
                         if (match.ends[0] <= example.site.position() + window / 2 &&
                             std::exchange(counted_for[match.motif], &example) != &example)
                             ++counts[match.motif][example.label ? 1 : 0];
                     });
    }
    return counts;
}

} // namespace

std::vector<Motif> motifs_of(const io::Prosite& prosite, const std::string& path) {
    std::vector<Motif> motifs;
    const auto field = [](std::string_view text) {
        io::Buffer clean;
        io::add_tsv_field(text, clean);
        return std::string(clean.view());
    };
    for (const io::PrositeEntry& entry : prosite.patterns) {
        try {
            motifs.push_back({field(entry.accession), field(entry.name), Pattern::parse(entry.pattern)});
        } catch (const Error& error) {
            fail("{}:{}: {}: {}", path, entry.line, io::excerpt(entry.accession), error.what());
        }
    }
    return motifs;
}

std::uint64_t write_matches(const Pipeline& pipeline, std::span<const Motif> motifs,
                            const MatchOptions& options, const WriteText& write) {
    const std::size_t slice = starts_at_a_time(motifs);
    const Matcher matcher(motifs);
    std::atomic<std::uint64_t> total = 0;
    const auto make_rows = [&](Batch& batch) {
        std::uint64_t rows = 0;
        const auto add_row = [&](const MotifMatch& match, std::size_t end) {
            const std::string_view residues =
                batch.proteins.sequence(match.protein).substr(match.start, end - match.start);
            if (!options.all && residues.find('C') == std::string_view::npos)
                return;
            const std::string_view id = batch.proteins.id(match.protein);
            const Motif& motif = motifs[match.motif];
            io::Line(batch.rows, id.size() + motif.id.size() + residues.size() + motif.name.size() +
                                     io::Line::number_room)
                << id << '\t' << match.start + 1 << '\t' << end << '\t' << motif.id << '\t' << residues
                << '\t' << motif.name << '\n';
            ++rows;
        };
        for (; batch.cursor < batch.proteins.residues.size() && !batch.full(); batch.cursor += slice)
            matcher.find(batch.proteins, batch.cursor, batch.cursor + slice, [&](const MotifMatch& match) {
                for (const std::size_t end : options.longest ? match.ends.last(1) : match.ends)
                    add_row(match, end);
            });
        total += rows;
        return !batch.full();
    };
    run_graph(pipeline, "protein\tstart\tend\tmotif\tmatch\tname\n", make_rows, write);
    return total;
}

std::string enrichment_table(const Dataset& data, std::span<const Motif> motifs, std::size_t window,
                             const std::map<std::string, std::string>& go_terms) {
    const std::size_t positives = count_positives(data.examples);
    const std::size_t negatives = data.examples.size() - positives;
    const auto counts = count_windows(data, motifs, window);
    std::vector<double> p_values(motifs.size());
    std::ranges::transform(counts, p_values.begin(), [&](const auto& count) {
        return fisher_exact(count[1], positives, count[0], negatives);
    });
    const std::vector<double> q_values = false_discovery_rates(p_values);
    std::vector<std::size_t> order(motifs.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t i) { return p_values[i]; });

    io::Buffer out;
    out.add("motif\tname\tpositives\tnegatives\tall_positives\tall_negatives\tp\tq\tgo\n");
    for (const std::size_t i : order) {
        if (counts[i][0] + counts[i][1] == 0)
            continue;
        out.print("{}\t{}\t{}\t{}\t{}\t{}\t{:.4g}\t{:.4g}\t", motifs[i].id, motifs[i].name, counts[i][1],
                  counts[i][0], positives, negatives, p_values[i], q_values[i]);
        if (const auto terms = go_terms.find(motifs[i].id); terms != go_terms.end())
            io::add_tsv_field(terms->second, out);
        out.push_back('\n');
    }
    return std::string(out.view());
}

} // namespace thiolscan
