// The rows of a scan, and the formats that they can be written in. To add a format, write its file and list
// it in formats.cpp.
#pragma once

#include "io/buffer.hpp"
#include "io/results/columns.hpp"

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace thiolscan::io {

inline constexpr std::size_t shown_window = 15;

enum class Confidence : std::uint8_t { none, low, medium, high };
inline constexpr std::array<std::string_view, 4> confidence_names{"none", "low", "medium", "high"};

/// One model's verdict on a site.
struct Call {
    double score = 0;
    Confidence confidence = Confidence::none;

    [[nodiscard]] std::string_view confidence_name() const {
        return confidence_names[static_cast<std::size_t>(confidence)];
    }
};

struct Codon {
    std::string_view sequence;
    bool forward = true;
    std::array<std::uint64_t, 3> bases{}; ///< from 0, ascending
};

struct SiteResult {
    std::uint32_t position = 0;
    std::string_view window;
    std::span<const Call> calls; ///< by model
    bool known = false;
    const Codon* codon = nullptr; ///< for BED
};

struct Layout {
    std::vector<std::string> models;
    std::vector<Column> columns;
    bool known = false;

    /// Keeps only the name's letters, digits, `_`, `.` and inner `-`, so that no format has to escape it.
    /// Throws a `UsageError` if another model has that name.
    void add_model(std::string name);

    /// `score` for a single model, `NAME_score` for one of several.
    [[nodiscard]] std::string column(std::size_t model, std::string_view name) const {
        return models.size() == 1 ? std::string(name) : fmt::format("{}_{}", models[model], name);
    }
};

/// What a protein's rows have in common is prepared once, so each thread needs a writer of its own.
class RowWriter {
public:
    explicit RowWriter(const Layout& layout) : layout_(layout) {}
    RowWriter(RowWriter&&) = delete;
    virtual ~RowWriter() = default;

    virtual void header(Buffer& /*out*/) {}
    virtual void start_protein(const ProteinResult& protein) = 0;
    virtual void add(const SiteResult& site, Buffer& out) = 0;

protected:
    /// Enough for a row of `before_`, `after_`, and the site's numbers with their names.
    [[nodiscard]] std::size_t room(const SiteResult& site) const {
        return before_.size() + after_.size() + (site.calls.size() + 1) * 1024;
    }

    const Layout& layout_;
    Buffer before_, after_; ///< the protein's part of each row
};

struct Format {
    std::string_view name;
    /// `layout` must outlive the writer.
    std::unique_ptr<RowWriter> (*writer)(const Layout& layout);
};

/// The default comes first.
std::span<const Format> formats();

/// By the name's ending, such as `.csv` or `.gff3.gz`; else the default.
const Format& format_for(std::string_view path);

std::unique_ptr<RowWriter> tsv_writer(const Layout& layout);
std::unique_ptr<RowWriter> csv_writer(const Layout& layout);
std::unique_ptr<RowWriter> gff3_writer(const Layout& layout);
std::unique_ptr<RowWriter> jsonl_writer(const Layout& layout);
std::unique_ptr<RowWriter> bed_writer(const Layout& layout);

} // namespace thiolscan::io
