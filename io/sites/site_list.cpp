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
    // Enough for the flat file of all Swiss-Prot.
    return parse_site_list(read_file(path, std::size_t{6} << 30), path, options);
}

} // namespace thiolscan::io
