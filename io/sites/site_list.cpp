#include "io/sites/site_list.hpp"

#include "io/sites/uniprot.hpp"
#include "io/stream/input.hpp"

namespace thiolscan::io {

std::vector<SiteRow> parse_site_list(std::string_view text, const std::string& path,
                                     const SiteOptions& options) {
    require_text(text, path, "a list of sites");
    const std::string name = display_name(path);
    std::vector<SiteRow> rows = is_uniprot_flat_file(text) ? parse_uniprot_flat_file(text, name, options)
                                : is_gff(text)             ? parse_uniprot_gff(text, name, options)
                                                           : parse_site_table(text, name, options);
    if (rows.empty())
        fail("{}: lists no sites", name);
    return rows;
}

std::vector<SiteRow> read_site_list(const std::string& path, const SiteOptions& options) {
    constexpr std::size_t limit = std::size_t{6} << 30; // enough for the flat file of all Swiss-Prot
    std::string text;
    read_lines(path, "a list of sites", [&](std::string_view lines) {
        if (text.append(lines).size() > limit)
            fail("{}: larger than the limit of {} GiB for a list of sites", display_name(path), limit >> 30);
    });
    return parse_site_list(text, path, options);
}

} // namespace thiolscan::io
