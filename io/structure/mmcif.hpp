// gemmi's mmCIF parser. Its header is not valid C++20 under clang, so mmcif.cpp is compiled as C++17.
#pragma once

#include <gemmi/model.hpp>

#include <string_view>

namespace thiolscan::io {

gemmi::Structure parse_mmcif(std::string_view text);

} // namespace thiolscan::io
