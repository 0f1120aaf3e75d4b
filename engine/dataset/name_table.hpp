// Values filed under protein names, for proteins that stream by. `P04406` finds `sp|P04406|G3P_HUMAN` and the
// other way round, in any letter case; an isoform is its own protein.
#pragma once

#include "io/fasta/header.hpp"
#include "io/text.hpp"

#include <unordered_map>
#include <utility>

namespace thiolscan {

template <class Value>
class NameTable {
public:
    /// Most names that are looked up are absent, and an empty bucket says so soonest.
    NameTable() { values_.max_load_factor(0.2F); }

    Value& operator[](std::string_view name) {
        const std::string_view key = io::entry_name_of(name).empty() ? name : io::accession_of(name);
        longest_ = std::max(longest_, key.size());
        return values_[io::to_lower(key)];
    }

    /// Null if the protein with this id has no value.
    [[nodiscard]] const Value* find(std::string_view id) const {
        const std::string_view accession = io::accession_of(id);
        const std::string_view entry =
            accession.find('-') == std::string_view::npos ? io::entry_name_of(id) : "";
        std::string_view tried;
        for (const std::string_view name : {id, accession, entry, io::without_version(accession)})
            if (!name.empty() && name.size() <= longest_ && name != std::exchange(tried, name))
                if (const auto found = values_.find(io::to_lower(name)); found != values_.end())
                    return &found->second;
        return nullptr;
    }

private:
    std::unordered_map<std::string, Value> values_;
    std::size_t longest_ = 0;
};

} // namespace thiolscan
