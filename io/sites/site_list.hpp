// Lists of sites, from tables, dbPTM exports, UniProt flat files and UniProt GFF.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace thiolscan::io {

enum class Label : std::uint8_t {
    negative,
    positive,
    uncertain, ///< annotated without experimental evidence: neither a site nor a negative
};

enum class State : std::uint8_t { unknown, free, disulfide, metal };

struct SiteRow {
    std::size_t line = 0;
    std::string protein;
    std::uint32_t position = 0;
    Label label = Label::positive;
    State state = State::unknown;
    std::string group;
    std::string problem; ///< why the row cannot be read, if it cannot
};

struct SiteOptions {
    /// Which annotation counts as a site. If empty, `usual_feature` where the file needs one.
    std::string feature;
    std::string usual_feature = "S-glutathionyl cysteine";
    bool any_evidence = false;
};

/// The format is told from the contents. Fails if the file has no site at all.
std::vector<SiteRow> read_site_list(const std::string& path, const SiteOptions& options);

std::vector<SiteRow> parse_site_list(std::string_view text, const std::string& path,
                                     const SiteOptions& options);
std::vector<SiteRow> parse_site_table(std::string_view text, const std::string& path,
                                      const SiteOptions& options);

} // namespace thiolscan::io
