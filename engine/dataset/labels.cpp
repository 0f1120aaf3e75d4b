#include "engine/dataset/labels.hpp"

#include "io/text.hpp"

namespace thiolscan {
namespace {

using io::Label;
using io::SiteRow;
using Problems = std::multimap<std::size_t, std::string>; // by line

bool cysteine_at(std::string_view sequence, std::size_t position) {
    return position >= 1 && position <= sequence.size() && sequence[position - 1] == 'C';
}

std::string name_problem(const SiteRow& row, std::span<const std::uint32_t> found,
                         const io::Proteins& proteins) {
    if (!row.problem.empty())
        return row.problem;
    if (found.empty())
        return fmt::format("unknown protein '{}': it is not in the FASTA file", io::excerpt(row.protein));
    for (const std::uint32_t other : found)
        if (proteins.sequence(other) != proteins.sequence(found[0]))
            return fmt::format("'{}' is ambiguous: {} records with different sequences go by that name",
                               io::excerpt(row.protein), found.size());
    return {};
}

std::string position_problem(const SiteRow& row, std::string_view sequence) {
    if (row.position < 1 || row.position > sequence.size())
        return fmt::format("{} has no position {}: its residues are 1 to {}", io::excerpt(row.protein),
                           row.position, sequence.size());
    return fmt::format("position {} of {} is {}, not a cysteine", row.position, io::excerpt(row.protein),
                       sequence[row.position - 1]);
}

std::vector<PlacedRow> merge_repeats(std::vector<PlacedRow> placed, Problems& problems) {
    const auto site = [](const PlacedRow& item) { return std::pair{item.protein, item.row->position}; };
    std::ranges::stable_sort(placed, {},
                             [&](const PlacedRow& item) { return std::pair{site(item), item.row->label}; });
    std::vector<PlacedRow> merged;
    for (auto first = placed.begin(); first != placed.end();) {
        const auto end = std::find_if(first, placed.end(),
                                      [&](const PlacedRow& item) { return site(item) != site(*first); });
        const auto positive = std::find_if(
            first, end, [](const PlacedRow& item) { return item.row->label == Label::positive; });
        if (positive == first || positive == end)
            merged.push_back(*first);
        else
            for (auto item = first; item != end; ++item)
                problems.emplace(item->row->line,
                                 fmt::format("conflicting labels for position {} of {} (see line {})",
                                             item->row->position, io::excerpt(item->row->protein),
                                             (item < positive ? positive : first)->row->line));
        first = end;
    }
    return merged;
}

std::string listing(const Problems& problems, const std::string& path) {
    constexpr std::size_t most = 20;
    std::string text;
    std::size_t count = 0;
    for (const auto& [line, problem] : problems)
        if (count++ < most)
            text += fmt::format("\n  {}:{}: {}", path, line, problem);
    return count > most ? fmt::format("{}\n  and {} more", text, count - most) : text;
}

} // namespace

std::vector<PlacedRow> place_rows(std::span<const SiteRow> rows, const std::string& path,
                                  const io::Proteins& proteins, const ProteinIndex& index, bool skip_invalid,
                                  const io::Warn& warn) {
    Problems problems;
    std::vector<PlacedRow> placed;
    std::size_t missed = 0;
    std::size_t fit_if_zero_based = 0;
    for (const SiteRow& row : rows) {
        const std::vector<std::uint32_t> found = index.find(row.protein);
        std::string problem = name_problem(row, found, proteins);
        if (problem.empty()) {
            const std::string_view sequence = proteins.sequence(found[0]);
            fit_if_zero_based += cysteine_at(sequence, std::size_t{row.position} + 1) ? 1U : 0U;
            if (cysteine_at(sequence, row.position)) {
                placed.push_back({&row, found[0]});
                continue;
            }
            ++missed;
            problem = position_problem(row, sequence);
        }
        if (row.label != Label::uncertain || !row.problem.empty())
            problems.emplace(row.line, problem);
    }
    // Skipping would keep just the rows that hit a neighbouring cysteine, with the wrong labels.
    if (missed > placed.size() && fit_if_zero_based * 10 >= (missed + placed.size()) * 8)
        fail(
            "{}: the positions seem to be 0-based: {} of {} would be cysteines with 1 added. Count from 1.{}",
            path, fit_if_zero_based, missed + placed.size(), listing(problems, path));

    placed = merge_repeats(std::move(placed), problems);
    if (!problems.empty() && !skip_invalid)
        fail("{}: {} of {} rows are invalid (--skip-invalid drops them):{}", path, problems.size(),
             rows.size(), listing(problems, path));
    if (!problems.empty())
        warn(fmt::format("{}: skipped {} of {} rows as invalid:{}", path, problems.size(), rows.size(),
                         listing(problems, path)));
    return placed;
}

std::vector<io::State> states_of(const Examples& examples, std::span<const PlacedRow> placed) {
    std::vector<io::State> states;
    for (const Example& example : examples) {
        const std::pair site{example.protein, example.site.position()};
        const auto key = [](const PlacedRow& item) { return std::pair{item.protein, item.row->position}; };
        const auto item = std::ranges::lower_bound(placed, site, {}, key);
        states.push_back(item != placed.end() && key(*item) == site ? item->row->state : io::State::unknown);
    }
    return states;
}

Examples label_sites(std::span<const PlacedRow> placed, const io::Proteins& proteins, bool positives_only,
                     bool all_proteins) {
    Examples examples;
    auto next = placed.begin();
    for (std::uint32_t protein = 0; protein < proteins.size(); ++protein) {
        const auto end =
            std::find_if(next, placed.end(), [&](const PlacedRow& item) { return item.protein != protein; });
        const bool has_site =
            std::any_of(next, end, [](const PlacedRow& item) { return item.row->label == Label::positive; });
        const bool fill = all_proteins || (positives_only && has_site);
        const std::string_view sequence = proteins.sequence(protein);
        for (std::size_t at = sequence.find('C'); at != std::string_view::npos;
             at = sequence.find('C', at + 1)) {
            const bool listed = next != end && next->row->position == at + 1;
            const Label label = listed ? next++->row->label : fill ? Label::negative : Label::uncertain;
            if (label != Label::uncertain)
                examples.push_back({site_at(proteins, protein, at), protein, 0, label == Label::positive});
        }
    }
    return examples;
}

} // namespace thiolscan
