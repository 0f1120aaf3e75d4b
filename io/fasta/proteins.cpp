#include "io/fasta/proteins.hpp"

#include "io/text.hpp"

namespace thiolscan::io {

void Proteins::close_record(std::size_t header_start, std::size_t start) {
    const std::string_view header = trim(headers.view().substr(header_start));
    // A search for each blank is quicker than one loop that tests for them all. The last is the no-break
    // space of text that was copied from a web page.
    std::string_view id = header;
    for (const std::string_view blank : {" ", "\t", "\xC2\xA0"})
        id = id.substr(0, id.find(blank));
    records.push_back({.header_start = static_cast<std::size_t>(header.data() - headers.data()),
                       .start = start,
                       .header_size = static_cast<std::uint32_t>(header.size()),
                       .id_size = static_cast<std::uint32_t>(id.size()),
                       .length = static_cast<std::uint32_t>(residues.size() - start),
                       .skipped_before = 0});
    if (records.back().length > 0)
        pad();
}

void Proteins::add(std::string_view header, std::string_view sequence) {
    headers.add(header);
    residues.add(sequence);
    close_record(headers.size() - header.size(), residues.size() - sequence.size());
}

} // namespace thiolscan::io
