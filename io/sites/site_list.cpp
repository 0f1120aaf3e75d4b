#include "io/sites/site_list.hpp"

#include "io/sites/uniprot.hpp"
#include "io/stream/text_file.hpp"

namespace thiolscan::io {

std::vector<SiteRow> parse_site_list(std::string_view text, const std::string& path,
                                     const SiteOptions& options) {

    const std::string name = display_name(path);
    std::vector<SiteRow> rows = is_uniprot_flat_file(text) ? parse_uniprot_flat_file(text, name, options)
                                : is_gff(text)             ? parse_uniprot_gff(text, name, options)
                                                           : parse_site_table(text, name, options);
    if (rows.empty())
        fail("{}: lists no sites", name);
    return rows;
}

std::vector<SiteRow> read_site_list(const std::string& path, const SiteOptions& options) {
    // There is room for the flat file of all Swiss-Prot.
    return parse_site_list(read_whole(path, 6, "a list of sites").view(), path, options);
}

} // namespace thiolscan::io
