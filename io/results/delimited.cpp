// TSV, whose fields are verbatim, for programs; and CSV, whose text cannot run as a formula, for
// spreadsheets.
#include "io/results/escape.hpp"
#include "io/results/line.hpp"
#include "io/results/rows.hpp"

namespace thiolscan::io {
namespace {

struct Tsv {
    static constexpr char separator = '\t';

    static void add_text(std::string_view text, Buffer& out) { add_tsv_field(text, out); }
    static std::string_view window_prefix(std::string_view /*window*/) { return ""; }
};

struct Csv {
    static constexpr char separator = ',';

    /// An apostrophe goes before `=`, `+`, `-` or `@` at the start of the cell, and also after a semicolon,
    /// where a spreadsheet of another locale would start a cell.
    static void add_text(std::string_view text, Buffer& out) {
        char* next = out.extend(2 * text.size() + 2).data();
        *next++ = '"';
        bool cell_start = true;
        for (const char c : text) {
            if (cell_start && (c == '=' || c == '+' || c == '-' || c == '@'))
                *next++ = '\'';
            else if (c == '"')
                *next++ = '"';
            *next++ = c == '\t' || c == '\n' || c == '\r' ? ' ' : c;
            cell_start = c == ';' || (cell_start && (next[-1] == ' ' || c == '"'));
        }
        *next++ = '"';
        out.end_at(next);
    }
    static std::string_view window_prefix(std::string_view window) { return window[0] == '-' ? "'" : ""; }
};

template <class Style>
class DelimitedWriter final : public RowWriter {
public:
    using RowWriter::RowWriter;

    void header(Buffer& out) override {
        out.print("protein{0}position{0}window", separator);
        for (std::size_t model = 0; model < layout_.models.size(); ++model)
            out.print("{0}{1}{0}{2}", separator, layout_.column(model, "score"),
                      layout_.column(model, "confidence"));
        if (layout_.known)
            out.print("{}known", separator);
        for (const Column column : layout_.columns)
            out.print("{}{}", separator, name_of(column));
        out.push_back('\n');
    }

    void start_protein(const ProteinResult& protein) override {
        before_.clear();
        Style::add_text(protein.id, before_);
        after_.clear();
        for_each_value(layout_.columns, protein, [&](Column column, std::string_view value) {
            after_.push_back(separator);
            is_number(column) ? after_.add(value) : Style::add_text(value, after_);
        });
        after_.push_back('\n');
    }

    void add(const SiteResult& site, Buffer& out) override {
        Line line(out, room(site));
        line << before_.view() << separator << site.position << separator << Style::window_prefix(site.window)
             << std::string_view(site.window.data(), shown_window);
        for (const Call& call : site.calls)
            line << separator << call.score << separator << call.confidence_name();
        if (layout_.known)
            line << separator << (site.known ? "yes" : "no");
        line << after_.view();
    }

private:
    static constexpr char separator = Style::separator;
};

} // namespace

std::unique_ptr<RowWriter> tsv_writer(const Layout& layout) {
    return std::make_unique<DelimitedWriter<Tsv>>(layout);
}

std::unique_ptr<RowWriter> csv_writer(const Layout& layout) {
    return std::make_unique<DelimitedWriter<Csv>>(layout);
}

} // namespace thiolscan::io
