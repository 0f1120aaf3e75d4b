// Gathering the cysteines of a batch into tiles for the kernels.
#pragma once

#include "engine/encoding/feature_space.hpp"

namespace thiolscan {

class Tiler {
public:
    /// Goes on from `cursor`, an offset in the residues, and advances it.
    Tiler(const io::Proteins& proteins, std::size_t& cursor) : proteins_(proteins), cursor_(cursor) {}

    /// Finds the next tile's sites; false if there are none left.
    bool next();

    [[nodiscard]] std::span<const Site> sites() const { return std::span(sites_).first(count_); }
    [[nodiscard]] std::size_t protein_of(std::size_t site) const { return owners_[site]; }

private:
    const io::Proteins& proteins_;
    std::size_t& cursor_;
    std::size_t protein_ = 0;
    std::size_t count_ = 0;
    std::array<Site, tile_size> sites_;
    std::array<std::size_t, tile_size> owners_;
};

} // namespace thiolscan
