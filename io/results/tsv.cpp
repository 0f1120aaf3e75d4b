// Tab-separated rows, with every field verbatim.
#include "io/results/line.hpp"
#include "io/results/rows.hpp"

namespace thiolscan::io {
namespace {

class TsvWriter final : public RowWriter {
public:
    explicit TsvWriter(const Layout& layout) : layout_(layout) {}

    void header(Buffer& out) override {
        out.add("protein\tposition\twindow");
        for (std::size_t model = 0; model < layout_.models.size(); ++model)
            out.print("\t{}\t{}", layout_.column(model, "score"), layout_.column(model, "confidence"));
        out.push_back('\n');
    }

    void start_protein(const ProteinResult& protein) override { id_ = protein.id; }

    void add(const SiteResult& site, Buffer& out) override {
        Line line(out, id_.size() + (site.calls.size() + 1) * Line::number_room);
        line << id_ << '\t' << site.position << '\t' << std::string_view(site.window.data(), shown_window);
        for (const Call& call : site.calls)
            line << '\t' << call.score << '\t' << call.confidence_name();
        line << '\n';
    }

private:
    const Layout& layout_;
    std::string_view id_;
};

} // namespace

std::unique_ptr<RowWriter> tsv_writer(const Layout& layout) {
    return std::make_unique<TsvWriter>(layout);
}

} // namespace thiolscan::io
