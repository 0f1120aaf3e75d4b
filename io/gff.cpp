#include "io/gff.hpp"

#include "io/error.hpp"
#include "io/text.hpp"

#include <array>

namespace thiolscan::io {

void GffReader::read(std::string_view text, const std::function<void(const GffLine&)>& visit) {
    while (!text.empty() && !ended_) {
        std::string_view line = trim(take_line(text));
        ++line_;
        ended_ = line.starts_with("##FASTA");
        if (line.empty() || line.starts_with('#') || line.starts_with("track ") ||
            line.starts_with("browser "))
            continue;
        std::array<std::string_view, 8> columns;
        for (std::string_view& column : columns) {
            if (line.empty())
                fail("{}:{}: not a line of GFF or GTF, which has nine columns separated by tabs", path_,
                     line_);
            const std::size_t tab = std::min(line.find('\t'), line.size());
            column = trim(line.substr(0, tab));
            line.remove_prefix(std::min(tab + 1, line.size()));
        }
        visit({line_, columns[0], columns[2], columns[3], columns[4], columns[6], columns[7], line});
    }
}

std::string percent_decode(std::string_view text) {
    std::string decoded;
    for (std::size_t i = 0; i < text.size(); ++i) {
        unsigned char byte = 0;
        const bool escape =
            text[i] == '%' && i + 2 < text.size() &&
            std::from_chars(text.data() + i + 1, text.data() + i + 3, byte, 16).ptr == text.data() + i + 3;
        decoded += escape ? static_cast<char>(byte) : text[i];
        i += escape ? 2 : 0;
    }
    return decoded;
}

} // namespace thiolscan::io
