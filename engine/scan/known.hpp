// Sites that were already reported, to mark in a scan.
#pragma once

#include "engine/dataset/name_table.hpp"
#include "io/sites/site_list.hpp"

#include <set>

namespace thiolscan {

struct KnownSites {
    NameTable<std::set<std::uint32_t>> positions;
    std::size_t count = 0;
    std::string digest;

    /// The positives of a site list. Fails on a row that cannot be read.
    static KnownSites read(const std::string& path, const io::SiteOptions& options);
};

} // namespace thiolscan
