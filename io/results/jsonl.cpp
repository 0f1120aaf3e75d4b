// One JSON object on each line.
#include "io/json.hpp"
#include "io/results/escape.hpp"
#include "io/results/line.hpp"
#include "io/results/rows.hpp"

#include <nlohmann/json.hpp>

namespace thiolscan::io {
namespace {

void add_string(std::string_view text, Buffer& out) {
    if (any_byte(text,
                 [](std::uint8_t byte) { return !is_printable(byte) || byte == '"' || byte == '\\'; })) {
        out.add(json_text(text, false));
        return out.resize(out.size() - 1);
    }
    Line(out, text.size() + 2) << '"' << text << '"';
}

class JsonlWriter final : public RowWriter {
public:
    explicit JsonlWriter(const Layout& layout) : RowWriter(layout) {
        for (std::size_t model = 0; model < layout.models.size(); ++model)
            keys_.emplace_back(fmt::format(R"(","{}":)", layout.column(model, "score")),
                               fmt::format(R"(,"{}":")", layout.column(model, "confidence")));
    }

    void start_protein(const ProteinResult& protein) override {
        before_.clear();
        before_.add(R"({"protein":)");
        add_string(protein.id, before_);
        after_.clear();
        for_each_value(layout_.columns, protein, [&](Column column, std::string_view value) {
            Line(after_, Line::number_room) << ",\"" << name_of(column) << "\":";
            is_number(column) ? after_.add(value)
            : value.empty()   ? after_.add("null")
                              : add_string(value, after_);
        });
        after_.add("}\n");
    }

    void add(const SiteResult& site, Buffer& out) override {
        Line line(out, room(site));
        line << before_.view() << R"(,"position":)" << site.position << R"(,"window":")"
             << std::string_view(site.window.data(), shown_window);
        for (std::size_t model = 0; model < keys_.size(); ++model)
            line << keys_[model].first << site.calls[model].score << keys_[model].second
                 << site.calls[model].confidence_name();
        line << '"';
        if (layout_.known)
            line << (site.known ? R"(,"known":true)" : R"(,"known":false)");
        line << after_.view();
    }

private:
    std::vector<std::pair<std::string, std::string>> keys_;
};

} // namespace

std::unique_ptr<RowWriter> jsonl_writer(const Layout& layout) {
    return std::make_unique<JsonlWriter>(layout);
}

} // namespace thiolscan::io
