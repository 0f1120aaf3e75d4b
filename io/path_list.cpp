#include "io/path_list.hpp"

#include "io/stream/text_file.hpp"
#include "io/text.hpp"

namespace thiolscan::io {

std::vector<std::string> read_path_list(const std::string& path) {
    std::vector<std::string> paths;
    read_lines(path, "a list of files", [&](std::string_view text) {
        while (!text.empty()) {
            std::string_view line = trim(take_line(text));
            if (line.size() >= 2 && line.front() == '"' && line.back() == '"')
                line = line.substr(1, line.size() - 2);
            if (!line.empty() && !line.starts_with('#'))
                paths.emplace_back(line);
        }
    });
    if (paths.empty())
        fail("{}: names no files", display_name(path));
    return paths;
}

} // namespace thiolscan::io
