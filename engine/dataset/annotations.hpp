// Further tables about a dataset's proteins and sites.
#pragma once

#include "engine/dataset/load.hpp"

namespace thiolscan {

/// From a table with the columns `protein` and `location`, by protein: lower case, and empty where the
/// location is missing, `unknown` or `ambiguous`. Fails if the table names none of the proteins.
std::vector<std::string> read_locations(const std::string& path, const io::Proteins& proteins);

/// Sets the dataset's `states` from a site table with the column `state`.
void read_states(const std::string& path, bool skip_invalid, const io::Warn& warn, LoadedDataset& data);

} // namespace thiolscan
