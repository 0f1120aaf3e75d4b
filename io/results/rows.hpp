// The rows of a scan, and the formats that they can be written in. To add a format, write its file and list
// it in formats.cpp.
#pragma once

#include "io/buffer.hpp"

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

struct ProteinResult {
    std::string_view id;
    std::string_view header;
    std::string_view source;
    std::uint64_t record = 0; ///< within the source, from 1
    std::uint32_t length = 0;
};

struct SiteResult {
    std::uint32_t position = 0;
    std::string_view window;
    std::span<const Call> calls; ///< by model
};

struct Layout {
    std::vector<std::string> models;

    /// `score` for a single model, `NAME_score` for one of several.
    [[nodiscard]] std::string column(std::size_t model, std::string_view name) const {
        return models.size() == 1 ? std::string(name) : fmt::format("{}_{}", models[model], name);
    }
};

/// What a protein's rows have in common is prepared once, so each thread needs a writer of its own.
class RowWriter {
public:
    RowWriter() = default;
    RowWriter(RowWriter&&) = delete;
    virtual ~RowWriter() = default;

    virtual void header(Buffer& out) = 0;
    /// The text that `protein` points to stays valid until the next call.
    virtual void start_protein(const ProteinResult& protein) = 0;
    virtual void add(const SiteResult& site, Buffer& out) = 0;
};

struct Format {
    std::string_view name;
    /// `layout` must outlive the writer.
    std::unique_ptr<RowWriter> (*writer)(const Layout& layout);
};

/// The default comes first.
std::span<const Format> formats();

std::unique_ptr<RowWriter> tsv_writer(const Layout& layout);

} // namespace thiolscan::io
