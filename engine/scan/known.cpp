#include "engine/scan/known.hpp"

#include "io/digest.hpp"
#include "io/error.hpp"

namespace thiolscan {

KnownSites KnownSites::read(const std::string& path, const io::SiteOptions& options) {
    KnownSites known;
    io::Digest digest;
    for (const io::SiteRow& row : io::read_site_list(path, options)) {
        if (!row.problem.empty())
            fail("{}:{}: {}", path, row.line, row.problem);
        if (row.label == io::Label::positive && known.positions[row.protein].insert(row.position).second) {
            ++known.count;
            digest.add(fmt::format("{} {}\n", row.protein, row.position));
        }
    }
    known.digest = digest.text();
    return known;
}

} // namespace thiolscan
