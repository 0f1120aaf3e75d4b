#include "engine/scan/tiler.hpp"

#include "kernels/find.hpp"

namespace thiolscan {

bool Tiler::next() {
    std::array<std::size_t, tile_size> offsets;
    count_ = kernels::find_letter(proteins_.residues.view(), 'C', cursor_, offsets);
    const std::vector<io::Proteins::Record>& records = proteins_.records;
    for (std::size_t i = 0; i < count_; ++i) {
        while (offsets[i] >= records[protein_].start + records[protein_].length)
            ++protein_;
        sites_[i] = site_at(proteins_, protein_, offsets[i] - records[protein_].start);
        owners_[i] = protein_;
    }
    return count_ > 0;
}

} // namespace thiolscan
