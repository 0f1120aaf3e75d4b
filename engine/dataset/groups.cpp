#include "engine/dataset/groups.hpp"

#include "io/text.hpp"

#include <numeric>
#include <unordered_map>

namespace thiolscan {
namespace {

constexpr std::size_t width = 15;
constexpr std::size_t least_agreement = 12; // with the site itself

struct Window {
    std::string_view residues;
    std::uint32_t protein;
};

std::size_t agreement(std::string_view a, std::string_view b) {
    std::size_t count = 0;
    for (std::size_t i = 0; i < width; ++i)
        count += static_cast<std::size_t>(a[i] == b[i]) & static_cast<std::size_t>(a[i] != kernels::padding);
    return count;
}

} // namespace

Relatives::Relatives(std::size_t proteins) : parents_(proteins) {
    std::iota(parents_.begin(), parents_.end(), 0);
}

std::uint32_t Relatives::root(std::uint32_t protein) {
    while (parents_[protein] != protein)
        protein = parents_[protein] = parents_[parents_[protein]];
    return protein;
}

void Relatives::join(std::uint32_t a, std::uint32_t b) {
    const std::uint32_t other = root(b);
    parents_[root(a)] = other;
}

void Relatives::join(std::uint32_t protein, const std::string& family) {
    join(protein, families_.try_emplace(io::to_lower(family), protein).first->second);
}

void Relatives::join_by_windows(const Examples& examples) {
    std::vector<Window> windows;
    std::unordered_map<std::string_view, std::uint32_t> seen;
    for (const Example& example : examples) {
        const auto [first, is_new] = seen.try_emplace(example.site.window(width), example.protein);
        if (is_new)
            windows.push_back({first->first, example.protein});
        join(example.protein, first->second);
    }
    // Three differences cannot touch all of four stretches, so near-identical windows share one exactly.
    for (const auto& [start, length] : {std::pair{0U, 4U}, {4U, 3U}, {8U, 3U}, {11U, 4U}}) {
        std::unordered_map<std::string_view, std::vector<Window>> buckets;
        for (const Window& window : windows) {
            const std::string_view stretch = window.residues.substr(start, length);
            if (stretch.find(kernels::padding) != std::string_view::npos)
                continue;
            std::vector<Window>& bucket = buckets[stretch];
            for (const Window& other : bucket)
                if (agreement(window.residues, other.residues) >= least_agreement)
                    join(window.protein, other.protein);
            bucket.push_back(window);
        }
    }
}

void Relatives::assign(Examples& examples) {
    std::unordered_map<std::uint32_t, std::uint32_t> numbers;
    for (Example& example : examples)
        example.group = numbers.try_emplace(root(example.protein), numbers.size()).first->second;
}

} // namespace thiolscan
