#include "engine/structure/placement.hpp"

#include "engine/dataset/name_table.hpp"
#include "engine/statistics.hpp"

#include <gemmi/seqalign.hpp>

#include <set>

namespace thiolscan {
namespace {

/// Gathers the copies of each site within one file.
class Copies {
public:
    void add(std::string_view protein, std::uint32_t position, bool label, const SurveyedCysteine& cysteine) {
        Values& values = sites_[{std::string(protein), position}];
        values.label = label;
        for (const auto& [value, list] :
             {std::pair{cysteine.asa, &values.areas}, {cysteine.pka, &values.pkas}})
            if (!std::isnan(value))
                list->push_back(value);
    }

    void move_to(std::vector<Observation>& observations, const std::string& file) {
        for (const auto& [site, values] : std::exchange(sites_, {}))
            observations.push_back(
                {file, site.first, site.second, values.label, mean_of(values.areas), mean_of(values.pkas)});
    }

private:
    struct Values {
        bool label = false;
        std::vector<double> areas, pkas;
    };

    std::map<std::pair<std::string, std::uint32_t>, Values> sites_;
};

constexpr std::size_t word = 8;

std::set<std::string_view> words_of(std::string_view sequence) {
    std::set<std::string_view> words;
    for (std::size_t start = 0; start + word <= sequence.size(); ++start)
        if (sequence.substr(start, word).find('X') == std::string_view::npos)
            words.insert(sequence.substr(start, word));
    return words;
}

/// For each residue of the chain, the position in the protein of the same letter that it is aligned to, or 0.
std::vector<std::uint32_t> align(std::string_view chain, std::string_view protein) {
    const auto codes = [](std::string_view sequence) {
        std::vector<std::uint8_t> all(sequence.size());
        std::ranges::transform(sequence, all.begin(), kernels::code_of);
        return all;
    };
    // Opening a gap is dear, so that a fragment stays in one piece instead of scattering over chance matches.
    const gemmi::AlignmentResult alignment =
        gemmi::align_sequences(codes(chain), codes(protein), {}, kernels::alphabet_size + 1,
                               {.match = 2, .mismatch = -1, .gapo = -8, .gape = -1});
    std::vector<std::uint32_t> positions;
    std::uint32_t passed = 0;
    for (const gemmi::AlignmentResult::Item& run : alignment.cigar) {
        for (std::uint32_t i = 0; i < run.len(); ++i) {
            if (run.op() != 'D')
                positions.push_back(run.op() == 'M' && chain[positions.size()] == protein[passed] ? passed + 1
                                                                                                  : 0);
            passed += run.op() != 'I' ? 1U : 0U;
        }
    }
    return positions;
}

bool is_anchored(std::span<const std::uint32_t> positions, std::size_t at) {
    const auto same = [](std::span<const std::uint32_t> side) {
        return std::ssize(side) - std::ranges::count(side, 0U);
    };
    const auto before = positions.first(at).last(std::min<std::size_t>(at, 10));
    const auto after = positions.subspan(at + 1).first(std::min<std::size_t>(positions.size() - at - 1, 10));
    return positions[at] > 0 && (same(before) >= 8 || same(after) >= 8 ||
                                 same(before) + same(after) == std::ssize(before) + std::ssize(after));
}

class Aligner {
public:
    explicit Aligner(const Dataset& data) : data_(data) {
        for_each_protein(data.examples, [&](std::size_t first, std::size_t count) {
            const std::set<std::string_view> words = words_of(data.examples[first].site.protein());
            for (const std::string_view found : words)
                index_.emplace(found, proteins_.size());
            proteins_.emplace_back(std::span(data.examples).subspan(first, count), words.size());
        });
    }

    void place(const Survey& file, std::size_t chain, Copies& copies) const {
        const std::set<std::string_view> words = words_of(file.chains[chain].sequence);
        std::map<std::size_t, std::size_t> shared;
        for (const std::string_view found : words)
            for (auto [match, end] = index_.equal_range(found); match != end; ++match)
                ++shared[match->second];
        const auto best = std::ranges::max_element(shared, {}, [](const auto& item) { return item.second; });
        if (best == shared.end() || 2 * best->second < std::min(words.size(), proteins_[best->first].second))
            return;
        const std::span<const Example> examples = proteins_[best->first].first;
        const std::vector<std::uint32_t> positions =
            align(file.chains[chain].sequence, examples[0].site.protein());
        for (const SurveyedCysteine& cysteine : file.cysteines) {
            if (cysteine.chain != chain || cysteine.position == 0 ||
                !is_anchored(positions, cysteine.position - 1))
                continue;
            const auto example = std::ranges::find(examples, positions[cysteine.position - 1],
                                                   [](const Example& item) { return item.site.position(); });
            if (example != examples.end())
                copies.add(data_.proteins.id(example->protein), example->site.position(), example->label,
                           cysteine);
        }
    }

private:
    const Dataset& data_;
    std::vector<std::pair<std::span<const Example>, std::size_t>>
        proteins_; ///< with the number of their words
    std::unordered_multimap<std::string_view, std::size_t> index_;
};

using Listed = std::map<std::int64_t, const io::SiteRow*>;

/// The first row that falls within the sequence and misses a cysteine, or null.
const io::SiteRow* first_miss(std::string_view sequence, const Listed& listed, std::int64_t offset) {
    for (const auto& [position, row] : listed)
        if (const std::int64_t at = position - offset;
            at >= 1 && at <= std::ssize(sequence) && sequence.begin()[at - 1] != 'C')
            return row;
    return nullptr;
}

void place_listed(const Survey& file, std::size_t chain, const Listed& listed, std::int64_t offset,
                  bool positives_only, Copies& copies) {
    for (const SurveyedCysteine& cysteine : file.cysteines) {
        const std::int64_t position = cysteine.position + offset;
        const auto row = listed.find(position);
        const io::Label label = row != listed.end() ? row->second->label
                                : positives_only    ? io::Label::negative
                                                    : io::Label::uncertain;
        if (cysteine.chain == chain && cysteine.position > 0 && position > 0 && label != io::Label::uncertain)
            copies.add(listed.begin()->second->protein, static_cast<std::uint32_t>(position),
                       label == io::Label::positive, cysteine);
    }
}

} // namespace

std::vector<Observation> place_by_alignment(std::span<const Survey> surveys, const Dataset& data) {
    const Aligner aligner(data);
    std::vector<Observation> observations;
    for (const Survey& file : surveys) {
        Copies copies;
        for (std::size_t chain = 0; chain < file.chains.size(); ++chain)
            aligner.place(file, chain, copies);
        copies.move_to(observations, file.path);
    }
    return observations;
}

std::vector<Observation> place_by_name(std::span<const Survey> surveys, const DatasetOptions& options,
                                       const io::Warn& warn) {
    const auto invalid = [&](const io::SiteRow& row, const std::string& problem) {
        if (!options.reading.skip_invalid)
            fail("{}:{}: {}", options.sites, row.line, problem);
        warn(fmt::format("{}:{}: skipped: {}", options.sites, row.line, problem));
    };
    const std::vector<io::SiteRow> rows = io::read_site_list(options.sites, options.listing);
    const bool positives_only = std::ranges::count(rows, io::Label::negative, &io::SiteRow::label) == 0;
    NameTable<Listed> by_name;
    for (const io::SiteRow& row : rows)
        if (!row.problem.empty() ||
            by_name[row.protein].try_emplace(row.position, &row).first->second->label != row.label)
            invalid(row, row.problem.empty() ? "conflicting labels for this site" : row.problem);

    std::vector<Observation> observations;
    for (const Survey& file : surveys) {
        Copies copies;
        for (std::size_t chain = 0; chain < file.chains.size(); ++chain) {
            const io::Chain& about = file.chains[chain];
            const Listed* listed = by_name.find(file.chain_id(chain));
            std::int64_t offset = 0;
            if (listed == nullptr && by_name.find(about.accession) != nullptr) {
                listed = by_name.find(about.accession);
                // Older files refer to entries from before UniProt counted the first methionine.
                offset = about.accession_offset;
                offset += first_miss(about.sequence, *listed, offset) != nullptr ? 1 : 0;
            }
            listed = listed != nullptr ? listed : by_name.find(file.stem());
            if (listed == nullptr)
                continue;
            if (const io::SiteRow* miss = first_miss(about.sequence, *listed, offset))
                invalid(*miss, fmt::format("position {} is no cysteine in chain {} of {}; with --fasta, "
                                           "sites are placed by alignment",
                                           miss->position, about.name, file.path));
            else
                place_listed(file, chain, *listed, offset, positives_only, copies);
        }
        copies.move_to(observations, file.path);
    }
    return observations;
}

} // namespace thiolscan
