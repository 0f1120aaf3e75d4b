// The table of result formats.
#include "io/error.hpp"
#include "io/results/rows.hpp"
#include "io/stream/encoder.hpp"
#include "io/text.hpp"

namespace thiolscan::io {

std::span<const Format> formats() {
    static constexpr auto table = std::to_array<Format>({{"tsv", tsv_writer},
                                                         {"csv", csv_writer},
                                                         {"gff3", gff3_writer},
                                                         {"jsonl", jsonl_writer},
                                                         {"bed", bed_writer}});
    return table;
}

const Format& format_for(std::string_view path) {
    const std::string name =
        to_lower(path.substr(0, codec_for(path) == Codec::none ? path.size() : path.rfind('.')));
    if (name.ends_with(".xlsx"))
        fail<UsageError>("{}: workbooks are not written; end the name in .csv, which spreadsheets open",
                         path);
    for (const Format& format : formats())
        if (name.ends_with('.' + std::string(format.name)))
            return format;
    return formats()[0];
}

void Layout::add_model(std::string name) {
    name.resize(std::min<std::size_t>(name.size(), 64));
    for (std::size_t i = 0; i < name.size(); ++i)
        if (!is_letter(name[i]) && !is_digit(name[i]) && name[i] != '.' && (name[i] != '-' || i == 0))
            name[i] = '_';
    if (std::ranges::count(models, to_lower(name), to_lower) > 0)
        fail<UsageError>("two models are called {}, and their columns would be too", name);
    models.push_back(std::move(name));
}

} // namespace thiolscan::io
