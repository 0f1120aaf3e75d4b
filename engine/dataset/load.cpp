#include "engine/dataset/load.hpp"

#include "engine/dataset/groups.hpp"
#include "engine/dataset/labels.hpp"
#include "io/sites/clusters.hpp"
#include "io/stream/text_file.hpp"
#include "io/text.hpp"

#include <set>

namespace thiolscan {
namespace {

void apply_clusters(const DatasetOptions& options, const ProteinIndex& index, Dataset& data,
                    Relatives& relatives) {
    std::vector<io::ClusterMember> members =
        io::parse_clusters(io::read_file(options.clusters), options.clusters);
    std::ranges::stable_partition(members, &io::ClusterMember::representative);
    std::set<std::uint32_t> unclustered;
    for (const Example& example : data.examples)
        unclustered.insert(example.protein);

    // A cluster is stood for by its representative, or by its first labelled member if that has no labels.
    std::map<std::string, std::uint32_t> chosen;
    for (const io::ClusterMember& member : members) {
        for (const std::uint32_t protein : index.find(member.protein, member.may_be_cut)) {
            relatives.join(protein, "cluster " + member.cluster);
            if (unclustered.erase(protein) > 0)
                chosen.try_emplace(member.cluster, protein);
        }
    }
    if (!unclustered.empty())
        fail("{}: {} labelled proteins are in no cluster, such as '{}'; cluster the same FASTA file",
             options.clusters, unclustered.size(), io::excerpt(data.proteins.id(*unclustered.begin())));
    if (options.one_per_cluster) {
        std::set<std::uint32_t> kept;
        for (const auto& [cluster, protein] : chosen)
            kept.insert(protein);
        std::erase_if(data.examples, [&](const Example& example) { return !kept.contains(example.protein); });
    }
}

std::string group(const DatasetOptions& options, const ProteinIndex& index, std::span<const PlacedRow> placed,
                  Dataset& data) {
    Relatives relatives(data.proteins.size());
    std::set<std::uint32_t> named;
    for (const PlacedRow& item : placed) {
        if (!item.row->group.empty()) {
            relatives.join(item.protein, "group " + item.row->group);
            named.insert(item.protein);
        }
    }
    std::string method = named.empty() ? "" : "the table's group column";
    const auto also = [&](std::string_view more) {
        method += fmt::format("{}{}", method.empty() ? "" : " and ", more);
    };
    if (!options.clusters.empty()) {
        apply_clusters(options, index, data, relatives);
        also("the cluster file");
    } else if (std::ranges::any_of(
                   data.examples, [&](const Example& example) { return !named.contains(example.protein); })) {
        relatives.join_by_windows(data.examples);
        also("near-identical site windows");
    }
    relatives.assign(data.examples);
    return method;
}

} // namespace

LoadedDataset load_dataset(const DatasetOptions& options, const io::Warn& warn) {
    if (options.one_per_cluster && options.clusters.empty())
        fail<UsageError>("--one-per-cluster needs --clusters");
    const std::string name = io::display_name(options.sites);
    const std::vector<io::SiteRow> rows = io::read_site_list(options.sites, options.listing);
    LoadedDataset data;
    data.proteins = io::read_fasta(options.fasta, options.reading, warn);
    const ProteinIndex index(data.proteins);
    const std::vector<PlacedRow> placed =
        place_rows(rows, name, data.proteins, index, options.reading.skip_invalid, warn);
    data.skipped_rows = rows.size() - placed.size();
    data.inferred_negatives = std::ranges::count(rows, io::Label::negative, &io::SiteRow::label) == 0;
    data.examples = label_sites(placed, data.proteins, data.inferred_negatives, options.all_proteins);
    data.grouping = group(options, index, placed, data);

    const std::size_t positives = count_positives(data.examples);
    if (positives == 0 || positives == data.examples.size())
        fail("{}: only one class: there are {} positives and {} negatives, and both are needed", name,
             positives, data.examples.size() - positives);
    data.states = states_of(data.examples, placed);
    return data;
}

} // namespace thiolscan
