// How a protein's cysteines lie: around the site, and on average over the whole protein. Metal ligands come
// as CxxC and near histidines; glycosylation sequons mark proteins that are secreted, where disulfides form.
#include "engine/encoding/encoding.hpp"
#include "kernels/context.hpp"

namespace thiolscan {
namespace {

using kernels::Context;
using kernels::residue_classes;

constexpr double top = Context::largest_scalar;
constexpr std::array offsets{-5, -4, -3, -2, -1, 1, 2, 3, 4, 5};
constexpr std::string_view ligands = "CH";

std::vector<Feature> features(std::size_t /*window*/) {
    std::vector<Feature> all;
    all.reserve(50);
    for (const std::string_view residues : residue_classes)
        all.push_back({fmt::format("mean_near_{}", residues), 0, 2 * top + residue_classes.size() / 2.0, 2});
    for (const char* name : {"share_cxxc", "share_near_histidine", "share_adjacent", "sequons"})
        all.push_back({name, all.size(), top, 3});
    for (const std::string_view residues : residue_classes)
        all.push_back({fmt::format("near_{}", residues), 1, 2.0 * kernels::near_radius});
    for (const char* name :
         {"to_nearer_cysteine", "to_farther_cysteine", "cysteines", "cxxc", "to_n_terminus", "to_c_terminus"})
        all.push_back({name, all.size(), top, 2});
    for (const int offset : offsets)
        for (const char ligand : ligands)
            all.push_back({fmt::format("{}{:+}", ligand, offset), all.size() - all.size() % 2, 4});
    return all;
}

std::vector<double> describe(std::string_view protein) {
    std::vector<double> sums(residue_classes.size() + 3);
    double cysteines = 0;
    double sequons = 0;
    for (const char& residue : protein) {
        const char* const at = &residue; // the padding makes looking past the ends safe
        sequons += residue == 'N' && at[1] != 'P' && (at[2] == 'S' || at[2] == 'T') ? 1 : 0;
        if (residue != 'C')
            continue;
        ++cysteines;
        for (const int offset : {-3, -2, -1, 1, 2, 3})
            if (const std::size_t index = kernels::class_of(at[offset]); index < residue_classes.size())
                sums[index] += top / 3;
        const std::span shares = std::span(sums).last(3);
        shares[0] += at[-3] == 'C' || at[3] == 'C' ? top : 0;
        shares[1] += std::string_view(at - 4, 9).find('H') != std::string_view::npos ? top : 0;
        shares[2] += at[-1] == 'C' || at[1] == 'C' ? top : 0;
    }
    for (double& sum : sums)
        sum /= std::max(cysteines, 1.0);
    sums.push_back(std::min(top, 150 * std::sqrt(sequons / static_cast<double>(protein.size()))));
    return sums;
}

void encode(const EncodeJob& job, std::uint8_t* out, std::size_t stride) {
    for (std::size_t i = 0; i < job.sites.size(); ++i) {
        const Site& site = job.sites[i];
        const Context context = kernels::describe_context(site);
        std::uint8_t* next = std::ranges::copy(job.memo.of(site, describe), out + i * stride).out;
        next = std::ranges::copy(context.near, next).out;
        next = std::ranges::copy(std::array{context.to_nearer_cysteine, context.to_farther_cysteine,
                                            context.cysteines, context.cxxc, context.to_n_terminus,
                                            context.to_c_terminus},
                                 next)
                   .out;
        for (const int offset : offsets)
            for (const char ligand : ligands)
                *next++ = site.centre[offset] == ligand ? 4 : 0;
    }
}

} // namespace

const Encoding encodings::thiols{
    .name = "thiols", .scaling = Scaling::standard, .in_paper = false, .features = features, .bytes = encode};

} // namespace thiolscan
