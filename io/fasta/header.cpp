#include "io/fasta/header.hpp"

#include "io/text.hpp"

#include <algorithm>
#include <array>

namespace thiolscan::io {
namespace {

constexpr std::size_t none = std::string_view::npos;

std::string_view field(std::string_view id, std::size_t index) {
    for (; index > 0; --index) {
        const std::size_t bar = id.find('|');
        if (bar == none)
            return {};
        id.remove_prefix(bar + 1);
    }
    return id.substr(0, id.find('|'));
}

bool is_uniprot(std::string_view id) {
    return id.size() > 3 && id[2] == '|' &&
           (to_lower(id.substr(0, 2)) == "sp" || to_lower(id.substr(0, 2)) == "tr");
}

/// Where the next ` XX=` starts.
std::size_t uniprot_tag(std::string_view text) {
    const auto capital = [](char c) { return c >= 'A' && c <= 'Z'; };
    for (std::size_t at = text.find('=', 3); at != none; at = text.find('=', at + 1))
        if (text[at - 3] == ' ' && capital(text[at - 2]) && capital(text[at - 1]))
            return at - 3;
    return none;
}

std::string_view after(std::string_view text, std::string_view key) {
    const std::size_t at = text.find(key);
    return at == none ? std::string_view{} : text.substr(at + key.size());
}

HeaderFields uniprot_fields(std::string_view rest) {
    const auto value = [](std::string_view text) { return trim(text.substr(0, uniprot_tag(text))); };
    return {value(after(rest, " GN=")), value(after(rest, " OS=")), value(rest)};
}

HeaderFields ensembl_fields(std::string_view rest) {
    const std::string_view symbol = first_word(after(rest, " gene_symbol:"));
    const std::string_view description = after(rest, " description:");
    return {symbol.empty() ? first_word(after(rest, " gene:")) : symbol,
            {},
            description.substr(0, description.find(" [Source:"))};
}

HeaderFields ncbi_fields(std::string_view rest) {
    const auto tagged = [&](std::string_view key) {
        return after(rest, key).substr(0, after(rest, key).find(']'));
    };
    if (rest.find("[organism=") != none || rest.find("[gene=") != none || rest.find("[protein=") != none) {
        const std::string_view protein = tagged("[protein=");
        return {tagged("[gene="), tagged("[organism="),
                protein.empty() ? trim(rest.substr(0, rest.find(" ["))) : protein};
    }
    // The organism's name may hold brackets itself: [[Clostridium] scindens].
    int depth = 0;
    for (std::size_t at = rest.size(); rest.ends_with(']') && at-- > 0;) {
        depth += rest[at] == ']' ? 1 : rest[at] == '[' ? -1 : 0;
        if (depth == 0)
            return {{}, rest.substr(at + 1, rest.size() - at - 2), trim(rest.substr(0, at))};
    }
    return {.description = trim(rest)};
}

} // namespace

std::string_view accession_of(std::string_view id) {
    constexpr std::array<std::string_view, 7> databases{"ref", "gb", "emb", "dbj", "pdb", "pir", "lcl"};
    const std::string_view first = field(id, 0);
    std::string_view accession = first;
    if (first == "gi")
        accession = field(id, field(id, 3).empty() ? 1 : 3);
    else if (is_uniprot(id) || std::ranges::count(databases, first) > 0)
        accession = field(id, 1);
    return accession.empty() ? id : accession;
}

std::string_view entry_name_of(std::string_view id) {
    return is_uniprot(id) ? field(id, 2) : std::string_view{};
}

std::string_view without_version(std::string_view accession) {
    const std::size_t dot = accession.rfind('.');
    return dot != none && parse_number<unsigned>(accession.substr(dot + 1)) ? accession.substr(0, dot)
                                                                            : accession;
}

HeaderFields parse_header(std::string_view header) {
    const std::string_view id = first_word(header);
    const std::string_view rest = header.substr(id.size());
    if (is_uniprot(id) || rest.find(" OS=") != none)
        return uniprot_fields(rest);
    if (rest.starts_with(" pep") && rest.find(" gene:") != none)
        return ensembl_fields(rest);
    if (id.starts_with("ENS") && !field(id, 7).empty())
        return {.gene = field(id, 6)};
    return ncbi_fields(rest);
}

} // namespace thiolscan::io
