#include "io/json.hpp"

#include <nlohmann/json.hpp>

namespace thiolscan::io {

std::string json_text(const Json& json, bool indented) {
    return json.dump(indented ? 2 : -1, ' ', false, Json::error_handler_t::replace) + '\n';
}

} // namespace thiolscan::io
