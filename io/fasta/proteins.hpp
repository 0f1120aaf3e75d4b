// Parsed proteins, stored end to end so that windows need no bounds checks.
#pragma once

#include "io/buffer.hpp"

#include <cstdint>
#include <vector>

namespace thiolscan::io {

struct Proteins {
    /// This many `-` stand before, between and after the sequences.
    static constexpr std::size_t padding = 64;

    struct Record {
        std::size_t header_start;
        std::size_t start; ///< in `residues`
        std::uint32_t header_size;
        std::uint32_t id_size;
        std::uint32_t length;
        std::uint32_t skipped_before; ///< invalid records that were left out ahead of this one
    };

    Buffer headers;
    Buffer residues; ///< upper case
    std::vector<Record> records;

    Proteins() { clear(); }

    void clear() {
        headers.clear();
        residues.clear();
        records.clear();
        pad();
    }

    /// Makes a record of what was added to `headers` and `residues` from these offsets on.
    void close_record(std::size_t header_start, std::size_t start);
    /// `sequence` is upper case and has no gaps.
    void add(std::string_view header, std::string_view sequence);

    [[nodiscard]] std::size_t size() const { return records.size(); }
    [[nodiscard]] std::string_view header(std::size_t i) const {
        return {headers.data() + records[i].header_start, records[i].header_size};
    }
    /// The first word of the header.
    [[nodiscard]] std::string_view id(std::size_t i) const {
        return {headers.data() + records[i].header_start, records[i].id_size};
    }
    [[nodiscard]] std::string_view sequence(std::size_t i) const {
        return {residues.data() + records[i].start, records[i].length};
    }

private:
    void pad() { std::ranges::fill(residues.extend(padding), '-'); }
};

} // namespace thiolscan::io
