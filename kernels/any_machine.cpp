#include "kernels/any_machine.hpp"

#include <numeric>

namespace thiolscan::kernels {

void AnyMachine::decide(const Tile& tile, std::span<double> scores) const {
    std::vector<std::size_t> sites(tile.sites);
    std::iota(sites.begin(), sites.end(), 0);
    decide(tile, sites, scores);
}

void AnyMachine::decide(const Tile& tile, std::span<const std::size_t> sites,
                        std::span<double> scores) const {
    if (sites.empty())
        return;
    std::vector<double> sums(sites.size());
    vectors.weighted_sums(kernel, expand(tile, columns, sparse_width).pick(sites), 0, sums);
    for (std::size_t i = 0; i < sites.size(); ++i)
        scores[sites[i]] = sums[i] - rho;
}

} // namespace thiolscan::kernels
