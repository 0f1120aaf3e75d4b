#include "io/sites/uniprot.hpp"

#include "io/error.hpp"
#include "io/gff.hpp"
#include "io/text.hpp"

#include <algorithm>
#include <array>

namespace thiolscan::io {
namespace {

struct Feature {
    std::size_t line = 0;
    std::string protein;
    std::string key; ///< lower case, as in the flat file or as in GFF
    std::string_view from, to;
    std::string text; ///< note and evidence
};

bool contains(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

bool contains_any(std::string_view text, std::initializer_list<std::string_view> parts) {
    return std::ranges::any_of(parts, [&](std::string_view part) { return contains(text, part); });
}

class Collector {
public:
    /// Since 2014 evidence is given as ECO codes. Before, it was experimental unless the text said otherwise.
    Collector(const SiteOptions& options, bool evidence_codes)
        : wanted_(options.feature.empty() ? options.usual_feature : options.feature),
          lower_(to_lower(wanted_)), any_evidence_(options.any_evidence), evidence_codes_(evidence_codes) {}

    void expect_evidence_codes() { evidence_codes_ = true; }

    void add(const Feature& feature) {
        const bool disulfide = is_disulfide(feature.key);
        const std::string text = to_lower(feature.text);
        if (is_disulfide(lower_) ? !disulfide : !(marks_residue(feature.key) && contains(text, lower_)))
            return;
        const bool experimental = evidence_codes_
                                      ? contains_any(text, {"eco:0000269", "eco:0007744", "eco:0000244",
                                                            "eco:0007829", "eco:0000213"})
                                      : !contains_any(text, {"by similarity", "potential", "probable"});
        // A bond is written as its two ends. An end that is unknown or in another entry is `?`, `<1` or `>N`.
        for (const std::string_view end : {feature.from, feature.to == feature.from ? "" : feature.to})
            if (const auto position = parse_number<std::uint32_t>(end);
                position && (disulfide || feature.to == feature.from))
                rows_.push_back({feature.line, feature.protein, *position,
                                 experimental || any_evidence_ ? Label::positive : Label::uncertain});
    }

    std::vector<SiteRow> finish(const std::string& path) && {
        if (rows_.empty())
            fail("{}: has no '{}' feature; choose another with --feature", path, excerpt(wanted_));
        if (std::ranges::count(rows_, Label::positive, &SiteRow::label) == 0)
            fail("{}: none of its {} '{}' sites has experimental evidence; --any-evidence takes them", path,
                 rows_.size(), excerpt(wanted_));
        return std::move(rows_);
    }

private:
    static bool is_disulfide(std::string_view key) {
        return key == "disulfid" || key == "disulfide" || key == "disulfide bond";
    }

    /// A mutagenesis note may name a modification too, without being one.
    static bool marks_residue(std::string_view key) {
        constexpr auto keys = std::to_array<std::string_view>(
            {"mod_res", "modified residue", "lipid", "lipidation", "carbohyd", "glycosylation", "crosslnk",
             "cross-link", "act_site", "active site", "binding", "binding site", "metal", "metal binding",
             "site", "disulfid", "disulfide bond"});
        return std::ranges::count(keys, key) > 0;
    }

    std::string wanted_;
    std::string lower_;
    bool any_evidence_;
    bool evidence_codes_;
    std::vector<SiteRow> rows_;
};

/// The old layout is `KEY FROM TO text`. The new one is `KEY [ISOFORM:]FROM[..TO]`, with the text below.
Feature start_feature(std::string_view content, std::string_view accession, Collector& collector) {
    const std::vector<std::string_view> words = split_words(content);
    Feature feature{.protein = std::string(accession), .key = to_lower(words[0])};
    if (words.size() > 2) {
        feature.from = words[1];
        feature.to = words[2];
        feature.text = std::string_view(words[2].end(), content.end());
    } else if (words.size() == 2) {
        collector.expect_evidence_codes();
        std::string_view place = words[1];
        if (const std::size_t colon = place.find(':'); colon != std::string_view::npos) {
            feature.protein = place.substr(0, colon);
            place.remove_prefix(colon + 1);
        }
        const std::size_t dots = place.find("..");
        feature.from = place.substr(0, dots);
        feature.to = dots == std::string_view::npos ? place : place.substr(dots + 2);
    }
    return feature;
}

std::string_view first_content_line(std::string_view text) {
    std::string_view line;
    while (trim(line).empty() && !text.empty())
        line = take_line(text);
    return line;
}

} // namespace

bool is_uniprot_flat_file(std::string_view text) {
    return first_content_line(text).starts_with("ID   ") && contains(text.substr(0, 4096), "AC   ");
}

bool is_gff(std::string_view text) {
    const std::string_view line = first_content_line(text);
    return line.starts_with("##gff-version") || line.starts_with("##sequence-region") ||
           contains(line, "\tUniProtKB\t");
}

std::vector<SiteRow> parse_uniprot_flat_file(std::string_view text, const std::string& path,
                                             const SiteOptions& options) {
    Collector collector(options, contains(text, "ECO:0"));
    std::string_view accession;
    Feature feature;
    std::size_t number = 0;
    bool inside_entry = false;
    while (!text.empty()) {
        const std::string_view line = take_line(text);
        const std::string_view content = trim(line.substr(std::min<std::size_t>(line.size(), 5)));
        ++number;
        if (line.starts_with("FT    ")) {
            // A long note is broken at a blank or after a hyphen.
            feature.text += feature.text.ends_with('-') ? "" : " ";
            feature.text += content;
        } else if (line.starts_with("FT   ") && !content.empty()) {
            collector.add(feature);
            feature = start_feature(content, accession, collector);
            feature.line = number;
        } else if (line.starts_with("ID   ")) {
            accession = {};
            inside_entry = true;
        } else if (line.starts_with("AC   ") && accession.empty()) {
            accession = content.substr(0, content.find(';'));
        } else if (line.starts_with("//")) {
            inside_entry = false;
        }
    }
    if (inside_entry)
        fail("{}:{}: the file is truncated: the last entry does not end with //", path, number);
    collector.add(feature);
    return std::move(collector).finish(path);
}

std::vector<SiteRow> parse_uniprot_gff(std::string_view text, const std::string& path,
                                       const SiteOptions& options) {
    // GFF of the time before ECO codes marks what is not experimental with `Status=`.
    Collector collector(options, contains(text, "ECO:0") || !contains(text, "Status="));
    GffReader(path).read(text, [&](const GffLine& line) {
        collector.add({line.number, std::string(line.sequence), to_lower(line.type), line.start, line.end,
                       percent_decode(line.attributes)});
    });
    return std::move(collector).finish(path);
}

} // namespace thiolscan::io
