#include "engine/motif/matcher.hpp"

#include "io/error.hpp"

#include <bit>
#include <numeric>

namespace thiolscan {
namespace {

constexpr std::uint32_t anything = Pattern::any_residue | 1;
constexpr std::ptrdiff_t check_reach = 60; // within the padding

/// Roughly how often a place that allows `letters` is matched. It steers only the speed.
double frequency(std::uint32_t letters) {
    constexpr std::array<std::pair<std::string_view, double>, 4> classes{
        {{"CW", 0.015}, {"FHMNQY", 0.035}, {"DIKPRT", 0.055}, {"AEGLSV", 0.075}}};
    double sum = 0.001 * std::popcount(letters);
    for (const auto& [members, share] : classes)
        for (const char letter : members)
            sum += (letters >> letter_code(letter) & 1) * share;
    return sum;
}

/// Places at fixed distances from each other, with two free ones behind them.
struct Run {
    std::vector<std::uint32_t> places;
    std::size_t least_before = 0;
    std::size_t most_before = 0;
    std::size_t anchor = 0;
};

Run rarest_run(const Pattern& pattern) {
    Run best;
    double rarest = 1e9;
    Run run;
    const auto close = [&] {
        const std::size_t length = run.places.size();
        run.places.insert(run.places.end(), 2, anything);
        // A hit of the whole run costs about thirty times a hit of its triplet.
        double whole = 30;
        for (const std::uint32_t place : run.places)
            whole *= std::min(1.0, frequency(place));
        for (std::size_t i = 0; i < length; ++i) {
            if (const double rate = whole + frequency(run.places[i]) * frequency(run.places[i + 1]) *
                                                frequency(run.places[i + 2]);
                rate < rarest) {
                rarest = rate;
                run.anchor = i;
                best = run;
            }
        }
        run = {.least_before = run.least_before + length, .most_before = run.most_before + length};
    };
    for (const Pattern::Element& element : pattern.elements) {
        const std::size_t certain = element.or_start || element.or_end ? 0 : element.least;
        run.places.insert(run.places.end(), certain, element.letters);
        if (certain < element.most) {
            close();
            run.most_before += element.most - certain;
        }
    }
    close();
    return best;
}

template <class Visit>
void for_each_triplet(const Run& run, Visit visit) {
    const auto each = [](std::uint32_t letters, auto use) {
        for (; letters != 0; letters &= letters - 1)
            use(static_cast<std::size_t>(std::countr_zero(letters)));
    };
    each(run.places[run.anchor], [&](std::size_t a) {
        each(run.places[run.anchor + 1], [&](std::size_t b) {
            each(run.places[run.anchor + 2], [&](std::size_t c) { visit(a << 10 | b << 5 | c); });
        });
    });
}

} // namespace

Matcher::Matcher(std::span<const Motif> motifs) : motifs_(motifs), starts_((1 << 15) + 1) {
    if (motifs.size() > most_patterns)
        fail("{} patterns are over the limit of {}", motifs.size(), most_patterns);
    std::vector<Run> runs;
    for (const Motif& motif : motifs) {
        const Run& run = runs.emplace_back(rarest_run(motif.pattern));
        leads_.push_back({run.least_before + run.anchor, run.most_before + run.anchor});
        longest_lead_ = std::max(longest_lead_, leads_.back().most);
        for_each_triplet(run, [&](std::size_t key) { ++starts_[key + 1]; });
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    filings_.resize(starts_.back());
    std::vector<std::uint32_t> next = starts_;
    for (std::size_t motif = 0; motif < runs.size(); ++motif) {
        const Run& run = runs[motif];
        std::vector<std::pair<std::uint32_t, std::int8_t>> others(2, {anything, 0});
        for (std::size_t i = 0; i < run.places.size(); ++i)
            if (const auto offset = static_cast<std::ptrdiff_t>(i - run.anchor);
                (offset < 0 || offset > 2) && std::abs(offset) <= check_reach)
                others.emplace_back(run.places[i], static_cast<std::int8_t>(offset));
        std::ranges::stable_sort(others, {}, [](const auto& other) { return frequency(other.first); });
        const Filing filing{{others[0].first, others[1].first},
                            {others[0].second, others[1].second},
                            static_cast<std::uint16_t>(motif)};
        leads_[motif].places.assign(others.begin() + 2, others.end());
        for_each_triplet(run, [&](std::size_t key) { filings_[next[key]++] = filing; });
    }
}

/// Sorted pairs of start and motif.
std::vector<std::pair<std::size_t, std::size_t>> Matcher::candidates(std::string_view residues,
                                                                     std::size_t from, std::size_t to) const {
    constexpr std::size_t margin = io::Proteins::padding;
    const std::size_t first = std::max(from, margin);
    const std::size_t last = std::max(first, std::min(to + longest_lead_, residues.size() - margin));
    std::vector<std::uint8_t> codes(last - first + 2 * margin);
    std::ranges::transform(residues.substr(first - margin, codes.size()), codes.begin(),
                           [](char c) { return static_cast<std::uint8_t>(letter_code(c)); });

    std::vector<std::pair<std::size_t, std::size_t>> found;
    std::vector<std::size_t> tried_up_to(motifs_.size(), first);
    for (std::size_t at = first; at < last; ++at) {
        const std::uint8_t* const here = &codes[at - first + margin];
        const std::size_t key = std::size_t{here[0]} << 10 | std::size_t{here[1]} << 5 | here[2];
        for (const Filing& filing :
             std::span(filings_.data() + starts_[key], filings_.data() + starts_[key + 1])) {
            if ((filing.letters[0] >> here[filing.offsets[0]] & filing.letters[1] >> here[filing.offsets[1]] &
                 1) == 0)
                continue;
            const Lead& lead = leads_[filing.motif];
            if (!std::ranges::all_of(lead.places, [&](const auto& place) {
                    return (place.first >> here[place.second] & 1) != 0;
                }))
                continue;
            std::size_t& start = tried_up_to[filing.motif];
            for (start = std::max(start, at - std::min(at, lead.most));
                 start + lead.least <= at && start < to; ++start)
                found.emplace_back(start, filing.motif);
        }
    }
    std::ranges::sort(found);
    return found;
}

void Matcher::find(const io::Proteins& proteins, std::size_t from, std::size_t to,
                   const std::function<void(const MotifMatch&)>& visit) const {
    const auto end_of = [](const io::Proteins::Record& record) { return record.start + record.length; };
    auto record = std::ranges::upper_bound(proteins.records, from, {}, end_of);
    if (record == proteins.records.end())
        return;
    std::vector<std::size_t> ends;
    std::vector<std::size_t> scratch;
    for (const auto& [offset, motif] : candidates(proteins.residues.view(), from, to)) {
        if (proteins.residues.view()[offset] == '-')
            continue;
        while (offset >= end_of(*record))
            ++record;
        const auto protein = static_cast<std::size_t>(record - proteins.records.begin());
        motifs_[motif].pattern.match(proteins.sequence(protein), offset - record->start, ends, scratch);
        if (!ends.empty())
            visit({protein, motif, offset - record->start, ends});
    }
}

} // namespace thiolscan
