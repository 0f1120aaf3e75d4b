// GFF3 in protein coordinates. The score column holds the first model's score.
#include "io/results/escape.hpp"
#include "io/results/line.hpp"
#include "io/results/rows.hpp"
#include "io/text.hpp"

namespace thiolscan::io {
namespace {

constexpr auto plain_in_id = [] {
    std::array<bool, 256> plain{};
    for (char c = ' '; c <= '~'; ++c)
        plain[static_cast<unsigned char>(c)] =
            is_letter(c) || is_digit(c) || std::string_view(".:^*$@!+_?-|").find(c) != std::string_view::npos;
    return plain;
}();

class Gff3Writer final : public RowWriter {
public:
    explicit Gff3Writer(const Layout& layout) : RowWriter(layout) {
        // Attributes that start with a capital are reserved.
        for (std::size_t model = 0; model < layout.models.size(); ++model)
            keys_.emplace_back(to_lower(fmt::format(";{}=", layout.column(model, "score"))),
                               to_lower(fmt::format(";{}=", layout.column(model, "confidence"))));
    }

    void header(Buffer& out) override { out.add("##gff-version 3\n"); }

    void start_protein(const ProteinResult& protein) override {
        before_.clear();
        add_percent_encoded(protein.id.empty() ? "unnamed" : protein.id, before_,
                            [](std::uint8_t byte) { return !plain_in_id[byte]; });
        after_.clear();
        for_each_value(layout_.columns, protein, [&](Column column, std::string_view value) {
            if (value.empty())
                return;
            // `source` would be taken for the second column.
            Line(after_, Line::number_room)
                << ';' << (column == Column::source ? "source_file" : name_of(column)) << '=';
            add_percent_encoded(value, after_, [](std::uint8_t byte) {
                return !is_printable(byte) || byte == ';' || byte == '=' || byte == '&' || byte == ',' ||
                       byte == '%';
            });
        });
        after_.push_back('\n');
    }

    void add(const SiteResult& site, Buffer& out) override {
        Line line(out, room(site));
        line << before_.view() << "\tthiolscan\tcysteine\t" << site.position << '\t' << site.position << '\t'
             << site.calls[0].score
             << "\t.\t.\twindow=" << std::string_view(site.window.data(), shown_window);
        for (std::size_t model = 0; model < keys_.size(); ++model) {
            if (keys_.size() > 1)
                line << keys_[model].first << site.calls[model].score;
            line << keys_[model].second << site.calls[model].confidence_name();
        }
        if (layout_.known)
            line << (site.known ? ";known=yes" : ";known=no");
        line << after_.view();
    }

private:
    std::vector<std::pair<std::string, std::string>> keys_;
};

} // namespace

std::unique_ptr<RowWriter> gff3_writer(const Layout& layout) {
    return std::make_unique<Gff3Writer>(layout);
}

} // namespace thiolscan::io
