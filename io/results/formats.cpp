// The table of result formats.
#include "io/results/rows.hpp"

namespace thiolscan::io {

std::span<const Format> formats() {
    static constexpr auto table = std::to_array<Format>({{"tsv", tsv_writer}});
    return table;
}

} // namespace thiolscan::io
