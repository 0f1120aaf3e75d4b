#include "io/prosite.hpp"

#include "io/stream/text_file.hpp"
#include "io/text.hpp"

namespace thiolscan::io {

Prosite parse_prosite(std::string_view text, const std::string& path) {
    require_text(text, path, "a PROSITE file");
    Prosite prosite;
    PrositeEntry entry;
    bool has_pattern = false;
    const auto finish = [&] {
        if (has_pattern && entry.pattern.empty())
            fail("{}:{}: the entry {} has no PA line; is the file truncated?", path, entry.line,
                 excerpt(entry.name));
        if (entry.accession.empty())
            entry.accession = entry.name;
        if (!entry.pattern.empty())
            prosite.patterns.push_back(entry);
        else if (!entry.name.empty())
            ++prosite.profiles;
        entry = {};
        has_pattern = false;
    };
    for (std::size_t number = 1; !text.empty(); ++number) {
        const std::string_view line = trim(take_line(text));
        const std::string_view code = first_word(line);
        const std::string_view content = trim(line.substr(code.size()));
        if (code == "//" || code == "ID")
            finish();
        if (code == "ID") {
            entry = {.name = std::string(content.substr(0, content.find(';'))), .line = number};
            has_pattern = content.ends_with("PATTERN.");
        } else if (code == "AC") {
            entry.accession = content.substr(0, content.find(';'));
        } else if (code == "PA") {
            entry.line = entry.pattern.empty() ? number : entry.line;
            entry.pattern += content;
        }
    }
    if (!entry.name.empty() && !entry.pattern.ends_with('.'))
        fail("{}:{}: the file is truncated within the entry {}", path, entry.line, excerpt(entry.name));
    finish();
    if (prosite.patterns.empty())
        fail("{}: has no PROSITE pattern (no PA line)", path);
    return prosite;
}

std::map<std::string, std::string> parse_prosite2go(std::string_view text, const std::string& path) {
    require_text(text, path, "prosite2go");
    std::map<std::string, std::string> terms;
    for (std::size_t number = 1; !text.empty(); ++number) {
        const std::string_view line = trim(take_line(text));
        if (line.empty() || line.starts_with('!'))
            continue;
        const std::size_t colon = line.find(':');
        const std::size_t arrow = line.find("> GO:");
        const std::size_t last = line.rfind(';');
        if (last == std::string_view::npos || colon >= arrow || arrow > last)
            fail("{}:{}: expected a line like 'PROSITE:PS00112 > GO:kinase activity ; GO:0016301'", path,
                 number);
        std::string& list = terms[std::string(first_word(line.substr(colon + 1, arrow - colon - 1)))];
        list += fmt::format("{}{} {}", list.empty() ? "" : "; ", trim(line.substr(last + 1)),
                            trim(line.substr(arrow + 5, last - arrow - 5)));
    }
    return terms;
}

} // namespace thiolscan::io
