#include "io/structure/mmcif.hpp"

#include <gemmi/cif.hpp>
#include <gemmi/mmcif.hpp>

namespace thiolscan::io {

gemmi::Structure parse_mmcif(std::string_view text) {
    return gemmi::make_structure(gemmi::cif::read_memory(text.data(), text.size(), "mmCIF"));
}

} // namespace thiolscan::io
