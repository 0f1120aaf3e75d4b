// The table of encodings.
#include "engine/encoding/encoding.hpp"

#include "io/error.hpp"
#include "io/text.hpp"

namespace thiolscan {

std::span<const Encoding* const> all_encodings() {
    using namespace encodings;
    static constexpr std::array table{
        &physicochemical, &reduced_composition, &bayes,   &binary,        &composition, &pairs,
        &triplets,        &reduced_triplets,    &context, &detectability, &protein,     &thiols};
    return table;
}

void check_window(std::size_t window) {
    if (window < narrowest_window || window > widest_window || window % 2 == 0)
        fail<UsageError>("the window must be odd and from {} to {}, not {}", narrowest_window, widest_window,
                         window);
}

const Encoding& find_encoding(std::string_view name) {
    std::string wanted = io::to_lower(io::trim(name));
    std::ranges::replace(wanted, '_', '-');
    std::string known;
    for (const Encoding* encoding : all_encodings()) {
        if (encoding->name == wanted || (encoding->short_name == wanted && !wanted.empty()))
            return *encoding;
        known += fmt::format("{}{}", known.empty() ? "" : ", ", encoding->name);
    }
    fail<UsageError>("unknown encoding '{}'; there are {}", io::excerpt(name), known);
}

std::vector<const Encoding*> parse_encodings(std::string_view names) {
    std::vector<const Encoding*> chosen;
    for (const std::string_view part : io::split(names, ','))
        for (const std::string_view name : io::split(part, '+'))
            if (const Encoding* encoding = &find_encoding(name); std::ranges::count(chosen, encoding) == 0)
                chosen.push_back(encoding);
    return chosen;
}

} // namespace thiolscan
