#include "engine/audit/biology.hpp"

#include "engine/audit/controls.hpp"
#include "engine/train/potential.hpp"

#include <map>
#include <numeric>

namespace thiolscan {
namespace {

using kernels::alphabet_size;
using Profile = std::array<double, alphabet_size>;
using Named = std::vector<std::pair<std::string, Profile>>;

double pearson(Profile a, Profile b) {
    for (Profile* profile : {&a, &b}) {
        const double mean = std::accumulate(profile->begin(), profile->end(), 0.0) / alphabet_size;
        for (double& value : *profile)
            value -= mean;
    }
    const auto dot = [](const Profile& x, const Profile& y) {
        return std::inner_product(x.begin(), x.end(), y.begin(), 0.0);
    };
    const double spread = std::sqrt(dot(a, a) * dot(b, b));
    return spread > 1e-15 ? dot(a, b) / spread : NAN;
}

Correlations correlate(const Named& rows, const Named& columns) {
    Correlations table;
    for (const auto& [name, profile] : columns)
        table.columns.push_back(name);
    for (const auto& [name, profile] : rows) {
        table.rows.push_back(name);
        table.values.emplace_back();
        for (const auto& column : columns)
            table.values.back().push_back(pearson(profile, column.second));
    }
    return table;
}

/// Mean compositions of classes of proteins.
class Compositions {
public:
    void add(const std::string& name, std::string_view sequence) {
        auto& [count, sums] = classes_[name];
        ++count;
        for (const char residue : sequence)
            if (kernels::code_of(residue) < alphabet_size)
                sums[kernels::code_of(residue)] += 1 / static_cast<double>(sequence.size());
    }

    [[nodiscard]] Named means(const Profile& less = {}) const {
        Named all;
        for (const auto& [name, totals] : classes_) {
            Profile& mean = all.emplace_back(name, Profile{}).second;
            for (std::size_t code = 0; code < alphabet_size; ++code)
                mean[code] = totals.second[code] / totals.first - less[code];
        }
        return all;
    }

private:
    std::map<std::string, std::pair<double, Profile>> classes_;
};

} // namespace

Correlations position_correlations(const Examples& examples) {
    const PotentialMatrix matrix = learn_potential(examples, 2 * potential_radius + 1);
    Named places;
    for (std::size_t place = 0; place < matrix.size(); ++place)
        if (place != potential_radius)
            std::ranges::transform(
                matrix[place],
                places.emplace_back(place_name(place, matrix.size()), Profile{}).second.begin(),
                [](double log_ratio) { return std::exp(log_ratio); });
    return correlate(places, places);
}

Localisation localisation(const Examples& examples, std::span<const double> scores,
                          std::span<const std::string> locations, std::uint64_t seed) {
    Compositions overall;
    Compositions by_location;
    Compositions by_labels;
    for_each_protein(examples, [&](std::size_t first, std::size_t count) {
        const Example& any = examples[first];
        const auto positives =
            static_cast<std::size_t>(std::ranges::count(std::span(&any, count), true, &Example::label));
        overall.add("", any.site.protein());
        by_labels.add(positives == count ? "all positive"
                      : positives == 0   ? "none positive"
                                         : "mixed",
                      any.site.protein());
        if (!locations[any.protein].empty())
            by_location.add(locations[any.protein], any.site.protein());
    });
    std::vector<double> calls(examples.size());
    std::ranges::transform(examples, calls.begin(), [&](const Example& example) {
        return locations[example.protein] == "extracellular" ? 1 : -1;
    });
    const auto located = [&](const Example& example) { return !locations[example.protein].empty(); };
    const Profile mean = overall.means()[0].second;
    return {correlate(by_location.means(), by_labels.means()),
            correlate(by_location.means(mean), by_labels.means(mean)),
            evaluate_subset("Extracellular means positive", examples, calls, seed, located),
            evaluate_subset("The model", examples, scores, seed, located)};
}

std::vector<double> ligand_distances(const Examples& examples, std::span<const io::State> states) {
    std::vector<double> shares(20);
    for (std::size_t i = 0; i < examples.size(); ++i) {
        for (std::size_t j = i + 1; states[i] == io::State::metal && j < examples.size() &&
                                    examples[j].protein == examples[i].protein;
             ++j) {
            const std::size_t distance = examples[j].site.before - examples[i].site.before;
            if (distance > shares.size())
                break;
            shares[distance - 1] += states[j] == io::State::metal ? 1 : 0;
        }
    }
    const double total = std::accumulate(shares.begin(), shares.end(), 0.0);
    if (total == 0)
        return {};
    for (double& share : shares)
        share *= 100 / total;
    return shares;
}

} // namespace thiolscan
