#include "io/coding.hpp"

#include "io/digest.hpp"
#include "io/gff.hpp"
#include "io/stream/text_file.hpp"
#include "io/text.hpp"

#include <unordered_map>

namespace thiolscan::io {
namespace {

struct Attributes {
    std::string protein_id, transcript_id, parent, id, name, locus_tag;
    bool gtf = false;
};

/// GFF3 has `key=value;`, and GTF `key "value";`.
Attributes parse_attributes(std::string_view text) {
    using Field = std::pair<std::string_view, std::string Attributes::*>;
    constexpr auto fields = std::to_array<Field>({{"protein_id", &Attributes::protein_id},
                                                  {"transcript_id", &Attributes::transcript_id},
                                                  {"Parent", &Attributes::parent},
                                                  {"ID", &Attributes::id},
                                                  {"Name", &Attributes::name},
                                                  {"locus_tag", &Attributes::locus_tag}});
    Attributes attributes;
    for (std::string_view item : split(text, ';')) {
        item = trim(item);
        const std::size_t end = item.find_first_of("= ");
        const auto field = std::ranges::find(fields, item.substr(0, end), &Field::first);
        if (field == fields.end() || end == std::string_view::npos)
            continue;
        std::string_view value = trim(item.substr(end + 1));
        attributes.gtf = item[end] == ' ';
        if (value.size() >= 2 && value.front() == '"' && value.back() == '"')
            value = value.substr(1, value.size() - 2);
        attributes.*field->second = value;
    }
    return attributes;
}

std::vector<std::string> names_of(const Attributes& attributes, std::string_view parent,
                                  std::string_view sequence) {
    std::vector<std::string> names;
    for (std::string_view name :
         std::initializer_list<std::string_view>{attributes.protein_id, attributes.transcript_id, parent,
                                                 attributes.id, attributes.name, attributes.locus_tag}) {
        for (const std::string_view prefix : {"transcript:", "CDS:", "rna-", "cds-"})
            if (name.starts_with(prefix))
                name.remove_prefix(prefix.size());
        if (!name.empty())
            names.push_back(percent_decode(name));
    }
    // Prodigal's gene 1_17 is the protein CONTIG_17.
    if (const auto parts = split(attributes.id, '_');
        parts.size() == 2 && parse_number<unsigned>(parts[0]) && parse_number<unsigned>(parts[1]))
        names.push_back(fmt::format("{}_{}", sequence, parts[1]));
    return names;
}

class Collector {
public:
    explicit Collector(const std::string& path) : path_(path) {}

    void add(const GffLine& line) {
        if (line.type.size() != 3 || to_lower(line.type) != "cds")
            return;
        const auto start = parse_number<std::uint64_t>(line.start).value_or(0);
        const auto end = parse_number<std::uint64_t>(line.end).value_or(0);
        const auto phase = line.phase == "." ? 0 : parse_number<unsigned>(line.phase).value_or(3);
        if (start == 0 || end < start || end > std::uint64_t{1} << 40 || phase > 2)
            fail("{}:{}: a CDS needs a start from 1, an end that is not before it, and a phase of 0, 1 or 2",
                 path_, line.number);
        const Attributes attributes = parse_attributes(line.attributes);
        const char strand = line.strand == "+" || line.strand == "-" ? line.strand[0] : '?';
        for (const std::string_view parent : split(attributes.parent, ',')) {
            const std::string_view owner = !parent.empty() ? parent
                                           : !attributes.transcript_id.empty()
                                               ? std::string_view(attributes.transcript_id)
                                               : attributes.id;
            const auto [slot, is_new] = index_.try_emplace(
                fmt::format("{}\t{}\t{}", line.sequence, owner, attributes.protein_id), coding_.size());
            if (is_new)
                coding_.push_back({percent_decode(line.sequence), attributes.protein_id,
                                   names_of(attributes, parent, line.sequence), strand, attributes.gtf});
            CodingSequence& coding = coding_[slot->second];
            coding.strand = coding.strand == strand ? strand : '?';
            coding.segments.push_back({start - 1, end, phase});
        }
    }

    std::vector<CodingSequence> finish() && {
        if (coding_.empty())
            fail("{}: has no CDS feature, so it is not a genome annotation in GTF or GFF3", path_);
        for (CodingSequence& coding : coding_) {
            std::ranges::sort(coding.segments, {}, &CodingSequence::Segment::start);
            if (coding.strand == '-')
                std::ranges::reverse(coding.segments);
            std::ranges::replace_if(coding.sequence, is_blank, '_');
        }
        return std::move(coding_);
    }

private:
    const std::string& path_;
    std::vector<CodingSequence> coding_;
    std::unordered_map<std::string, std::size_t> index_;
};

} // namespace

Annotation read_annotation(const std::string& path) {
    Collector collector(path);
    GffReader reader(path);
    Digest digest;
    read_lines(path, "a genome annotation", [&](std::string_view lines) {
        digest.add(lines);
        reader.read(lines, [&](const GffLine& line) { collector.add(line); });
    });
    return {std::move(collector).finish(), digest.text()};
}

} // namespace thiolscan::io
