// Finding the protein that a site list or a cluster file means by a name.
#pragma once

#include "io/fasta/proteins.hpp"

#include <array>
#include <map>
#include <string>

namespace thiolscan {

/// The spellings under which a protein is looked for, closest first: the name itself; the name in lower case;
/// its accession; its UniProt entry name; its accession without the version. Any may be empty. An isoform
/// such as `P04406-2` has an accession of its own.
using NameKeys = std::array<std::string, 5>;
NameKeys keys_of(std::string_view name);

class ProteinIndex {
public:
    explicit ProteinIndex(const io::Proteins& proteins);

    /// Records that go by `name`, in order. With `prefix`, also by a longer id if none matches.
    [[nodiscard]] std::vector<std::uint32_t> find(std::string_view name, bool prefix = false) const;

private:
    std::array<std::multimap<std::string, std::uint32_t, std::less<>>, std::tuple_size_v<NameKeys>> by_key_;
};

} // namespace thiolscan
