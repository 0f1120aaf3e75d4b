// JSON values that keep the order of their keys.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include <string>

namespace thiolscan::io {

using Json = nlohmann::ordered_json;

/// Ends with a line end. Bytes that are not UTF-8 become U+FFFD, and NaN becomes null.
std::string json_text(const Json& json, bool indented = true);

} // namespace thiolscan::io
