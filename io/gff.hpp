// The nine columns that GFF3 and GTF share.
#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace thiolscan::io {

struct GffLine {
    std::size_t number;
    std::string_view sequence, type, start, end, strand, phase, attributes;
};

/// Skips comments and all after `##FASTA`. Fails on a line with fewer than eight columns.
class GffReader {
public:
    explicit GffReader(std::string path) : path_(std::move(path)) {}

    /// Takes the next whole lines of the file.
    void read(std::string_view text, const std::function<void(const GffLine&)>& visit);

private:
    std::string path_;
    std::size_t line_ = 0;
    bool ended_ = false;
};

std::string percent_decode(std::string_view text);

} // namespace thiolscan::io
