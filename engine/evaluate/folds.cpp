#include "engine/evaluate/folds.hpp"

#include "engine/random.hpp"
#include "io/error.hpp"

#include <cmath>

namespace thiolscan {
namespace {

/// Negatives, then positives.
using Counts = std::array<double, 2>;

template <class Key>
std::vector<Counts> count_by(const Examples& examples, Key key) {
    std::vector<Counts> counts;
    for (std::size_t i = 0; i < examples.size(); ++i) {
        counts.resize(std::max<std::size_t>(counts.size(), key(i) + 1));
        ++counts[key(i)][examples[i].label ? 1 : 0];
    }
    return counts;
}

std::vector<Counts> count_by_group(const Examples& examples) {
    return count_by(examples, [&](std::size_t i) { return examples[i].group; });
}

std::size_t holding(std::span<const Counts> counts, std::size_t label) {
    return static_cast<std::size_t>(
        std::ranges::count_if(counts, [&](const Counts& c) { return c[label] > 0; }));
}

Folds trainable(const Examples& examples, Folds folds) {
    if (const std::string problem = folds_problem(examples, folds); !problem.empty())
        fail("too few groups of related proteins for cross-validation: {}", problem);
    return folds;
}

} // namespace

Split Folds::split(const Examples& examples, std::size_t fold) const {
    Split parts;
    parts.training.reserve(examples.size());
    for (std::size_t i = 0; i < examples.size(); ++i)
        (of[i] == fold ? parts.test : parts.training).push_back(examples[i]);
    return parts;
}

bool has_both_labels(const Examples& examples) {
    const std::size_t positives = count_positives(examples);
    return positives > 0 && positives < examples.size();
}

std::size_t count_groups(const Examples& examples) {
    const std::vector<Counts> groups = count_by_group(examples);
    return groups.size() - static_cast<std::size_t>(std::ranges::count(groups, Counts{}));
}

std::string folds_problem(const Examples& examples, const Folds& folds) {
    const std::vector<Counts> counts = count_by(examples, [&](std::size_t i) { return folds.of[i]; });
    for (const std::size_t label : {0U, 1U})
        if (const std::size_t count = holding(counts, label); count < 2)
            return fmt::format("{} {}", count == 0 ? "there are no" : "one fold holds all the",
                               label == 1 ? "positives" : "negatives");
    return {};
}

Folds stratified_folds(const Examples& examples, std::size_t count, std::uint64_t seed) {
    const std::vector<Counts> groups = count_by_group(examples);
    const auto positives = static_cast<double>(count_positives(examples));
    const Counts totals{static_cast<double>(examples.size()) - positives, positives};
    const auto overlap = [&](const Counts& a, const Counts& b) {
        return a[0] * b[0] / (totals[0] * totals[0] + 1) + a[1] * b[1] / (totals[1] * totals[1] + 1);
    };

    // Groups that could unbalance a fold are placed first, largest first, and the rest in random order. Each
    // goes to the fold where it adds least to the sum of the squared shares of the labels.
    std::vector<std::size_t> order = Random(seed, Stream::folds).permutation(groups.size());
    std::ranges::stable_sort(order, std::greater{}, [&](std::size_t group) {
        return std::floor(std::sqrt(overlap(groups[group], groups[group])) * 10 * static_cast<double>(count));
    });
    std::vector<Counts> filled(count);
    std::vector<std::uint32_t> fold_of(groups.size());
    for (const std::size_t group : order) {
        const auto fold = std::ranges::min_element(filled, {}, [&](const Counts& has) {
            return std::pair{overlap(has, groups[group]), has[0] + has[1]};
        });
        (*fold)[0] += groups[group][0];
        (*fold)[1] += groups[group][1];
        fold_of[group] = static_cast<std::uint32_t>(fold - filled.begin());
    }
    Folds folds{count};
    for (const Example& example : examples)
        folds.of.push_back(fold_of[example.group]);
    return trainable(examples, std::move(folds));
}

Folds checked_folds(const Examples& examples, std::size_t count, std::uint64_t seed) {
    const std::vector<Counts> groups = count_by_group(examples);
    if (std::min(holding(groups, 0), holding(groups, 1)) < count)
        fail("too few groups of related proteins for {} folds: positives occur in {} and negatives in {}; "
             "add proteins, or lower --folds",
             count, holding(groups, 1), holding(groups, 0));
    return stratified_folds(examples, count, seed);
}

Folds protein_folds(const Examples& examples) {
    Folds folds;
    for_each_protein(examples, [&](std::size_t, std::size_t count) {
        folds.of.insert(folds.of.end(), count, static_cast<std::uint32_t>(folds.count++));
    });
    return trainable(examples, std::move(folds));
}

} // namespace thiolscan
