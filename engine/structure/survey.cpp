#include "engine/structure/survey.hpp"

#include "engine/scan/scan.hpp"
#include "engine/structure/area.hpp"
#include "engine/structure/pka.hpp"
#include "io/results/escape.hpp"
#include "io/stream/text_file.hpp"

#include <filesystem>

namespace thiolscan {
namespace {

constexpr std::array<std::string_view, 4> state_names{"NA", "free", "disulfide", "metal"};

std::string_view name_of(io::State state) {
    return state_names.at(static_cast<std::size_t>(state));
}

std::string or_na(double value, int decimals) {
    return std::isnan(value) ? "NA" : fmt::format("{:.{}f}", value + 0.0, decimals);
}

void add_calls(Survey& out, const Model& model, const Scorer& scorer) {
    io::Proteins proteins;
    for (const io::Chain& chain : out.chains)
        proteins.add("", chain.sequence);
    std::vector<Site> sites;
    for (const SurveyedCysteine& cysteine : out.cysteines)
        if (cysteine.position > 0)
            sites.push_back(site_at(proteins, cysteine.chain, cysteine.position - 1));
    const std::vector<double> scores = scorer.score(sites);
    auto score = scores.begin();
    for (SurveyedCysteine& cysteine : out.cysteines)
        if (cysteine.position > 0)
            cysteine.call = call_site(model, *score++);
}

} // namespace

std::string Survey::stem() const {
    constexpr auto endings =
        std::to_array<std::string_view>({".gz", ".zst", ".xz", ".bz2", ".pdb", ".ent", ".cif", ".mmcif"});
    std::filesystem::path name = std::filesystem::path(path).filename();
    while (std::ranges::count(endings, io::to_lower(name.extension().native())) > 0)
        name = name.stem();
    std::string text = name;
    std::ranges::replace_if(text, [](char c) { return io::is_blank(c) || c == '"' || c == '#'; }, '_');
    return text;
}

std::string Survey::chain_id(std::size_t chain) const {
    const std::string_view name = io::first_word(chains[chain].name);
    return name.empty() ? stem() : fmt::format("{}_{}", stem(), name);
}

Survey survey(const std::string& path, const Model& model, const Scorer& scorer, const std::string& propka) {
    const io::Structure structure = io::parse_structure(io::read_file(path), io::display_name(path));
    Survey out{path, structure.chains};
    try {
        const std::vector<double> areas = sulphur_areas(structure);
        const std::vector<double> pkas =
            propka.empty() ? std::vector<double>(areas.size(), NAN) : cysteine_pkas(structure, propka);
        for (std::size_t i = 0; i < areas.size(); ++i) {
            const io::Cysteine& cysteine = structure.cysteines[i];
            const io::Residue& residue = structure.residues[cysteine.residue];
            out.cysteines.push_back({residue.chain, cysteine.number, residue.name, cysteine.position,
                                     cysteine.state, areas[i], pkas[i], cysteine.plddt.value_or(NAN)});
        }
    } catch (const Error& error) {
        fail("{}: {}", path, error.what());
    }
    add_calls(out, model, scorer);
    return out;
}

std::string survey_rows(std::span<const Survey> surveys) {
    io::Buffer out;
    out.add("file\tchain\tresidue\tstate\tasa\tpka\tposition\tname\tplddt\tscore\tconfidence\n");
    for (const Survey& file : surveys) {
        for (const SurveyedCysteine& cysteine : file.cysteines) {
            for (const std::string* text :
                 {&file.path, &file.chains[cysteine.chain].name, &cysteine.number}) {
                io::add_tsv_field(*text, out);
                out.push_back('\t');
            }
            out.print("{}\t{}\t{}\t{}\t{}\t{}\t{}\t{}\n", name_of(cysteine.state), or_na(cysteine.asa, 2),
                      or_na(cysteine.pka, 2),
                      cysteine.position > 0 ? std::to_string(cysteine.position) : "NA", cysteine.name,
                      or_na(cysteine.plddt, 2), cysteine.call ? or_na(cysteine.call->score, 4) : "NA",
                      cysteine.call ? cysteine.call->confidence_name() : "NA");
        }
    }
    return std::string(out.view());
}

TrainingFiles training_files(std::span<const Survey> surveys) {
    TrainingFiles files{"", "protein\tposition\tlabel\tstate\n"};
    std::map<std::string, std::size_t> uses;
    for (const Survey& file : surveys) {
        std::map<std::string_view, std::pair<std::size_t, std::string>> first_copies;
        for (const SurveyedCysteine& cysteine : file.cysteines) {
            if (cysteine.position == 0 || cysteine.state == io::State::unknown ||
                (cysteine.name != "CYS" && cysteine.name != "CYX" && cysteine.name != "CYM"))
                continue;
            const std::string& sequence = file.chains[cysteine.chain].sequence;
            const auto [copy, is_new] =
                first_copies.try_emplace(sequence, cysteine.chain, file.chain_id(cysteine.chain));
            auto& [chain, id] = copy->second;
            if (is_new) {
                if (const std::size_t use = ++uses[id]; use > 1)
                    id += fmt::format("~{}", use);
                files.fasta += fmt::format(">{}\n{}\n", id, sequence);
            }
            if (chain == cysteine.chain)
                files.sites += fmt::format("{}\t{}\t{:d}\t{}\n", id, cysteine.position,
                                           cysteine.state == io::State::disulfide, name_of(cysteine.state));
        }
    }
    return files;
}

} // namespace thiolscan
