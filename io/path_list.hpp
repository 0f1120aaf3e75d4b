// A file that names other files, one on each line.
#pragma once

#include <string>
#include <vector>

namespace thiolscan::io {

/// Skips empty lines and `#` comments, and takes blanks and double quotes off each name. Fails if none is
/// left.
std::vector<std::string> read_path_list(const std::string& path);

} // namespace thiolscan::io
