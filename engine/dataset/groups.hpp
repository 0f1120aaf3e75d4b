// Joining related proteins into groups, by single linkage.
#pragma once

#include "engine/examples.hpp"

#include <map>
#include <string>

namespace thiolscan {

class Relatives {
public:
    explicit Relatives(std::size_t proteins);

    void join(std::uint32_t a, std::uint32_t b);
    /// Joins `protein` with all others that are given this family, in any letter case.
    void join(std::uint32_t protein, const std::string& family);
    /// Joins proteins whose 15-residue windows are equal, or agree at 11 of the 14 places around the site.
    void join_by_windows(const Examples& examples);

    /// Numbers the groups from 0, in order of appearance.
    void assign(Examples& examples);

private:
    std::uint32_t root(std::uint32_t protein);

    std::vector<std::uint32_t> parents_;
    std::map<std::string, std::uint32_t> families_;
};

} // namespace thiolscan
