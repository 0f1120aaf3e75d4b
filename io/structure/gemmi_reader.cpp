// From gemmi's structures to plain records.
#include "io/error.hpp"
#include "io/stream/text_file.hpp"
#include "io/structure/bonds.hpp"
#include "io/structure/mmcif.hpp"
#include "io/structure/structure.hpp"
#include "io/text.hpp"

#include <gemmi/align.hpp>
#include <gemmi/pdb.hpp>

#include <map>

namespace thiolscan::io {
namespace {

gemmi::Structure parse(std::string_view text, const std::string& path) {
    if (text.starts_with(byte_order_mark))
        text.remove_prefix(byte_order_mark.size());
    std::string_view line;
    for (std::string_view rest = text; !rest.empty() && (line.empty() || line.starts_with('#'));)
        line = trim(take_line(rest));
    try {
        if (to_lower(line.substr(0, 5)) == "data_")
            return parse_mmcif(text);
        // Until 1996, columns 73 to 80 held the entry's code and the line's number, where element and charge
        // are now.
        std::string_view atoms = text.substr(std::min(text.find("\nATOM  ") + 1, text.size()));
        const std::string_view atom = take_line(atoms);
        return gemmi::read_pdb_from_memory(
            text.data(), text.size(), "PDB",
            {.max_line_length = atom.size() >= 80 && is_digit(atom[79]) ? 72 : 0});
    } catch (const std::exception& error) {
        fail("{}: not a readable structure: {}", path, trim(error.what()));
    }
}

/// The alternate location with the highest mean occupancy, or the first of those, and that occupancy.
std::pair<char, double> main_location(const gemmi::Residue& residue) {
    std::map<char, std::pair<double, int>> totals;
    for (const gemmi::Atom& atom : residue.atoms) {
        totals[atom.altloc].first += atom.occ;
        ++totals[atom.altloc].second;
    }
    std::pair<char, double> best{'\0', 0};
    for (const auto& [location, total] : totals)
        if (const double mean = total.first / total.second; best.first == '\0' || mean > best.second + 1e-4)
            best = {location, mean};
    return best;
}

/// Residues of different kinds can be alternatives too.
void keep_main_conformation(gemmi::Chain& chain) {
    std::vector<gemmi::Residue> kept;
    std::pair<char, double> previous{};
    for (gemmi::Residue& residue : chain.residues) {
        const std::pair<char, double> main = main_location(residue);
        std::erase_if(residue.atoms, [&](const gemmi::Atom& atom) {
            return atom.is_hydrogen() || (atom.has_altloc() && atom.altloc != main.first);
        });
        if (kept.empty() || main.first == '\0' || main.first == previous.first ||
            kept.back().seqid != residue.seqid)
            kept.emplace_back();
        else if (main.second <= previous.second)
            continue;
        kept.back() = std::move(residue);
        previous = main;
    }
    chain.residues = std::move(kept);
}

/// Force fields and some modifications have names for cysteine that gemmi's table lacks.
char letter_of(const std::string& name) {
    constexpr auto cysteines =
        std::to_array<std::string_view>({"CYX", "CYM", "CSO", "CSD", "CSX", "CSS", "OCS", "CME", "SMC", "SNC",
                                         "SCH", "CAS", "CAF", "YCM", "P1L"});
    const gemmi::ResidueInfo info = gemmi::find_tabulated_residue(name);
    return std::ranges::count(cysteines, name) > 0                   ? 'C'
           : info.is_amino_acid() && is_letter(info.one_letter_code) ? to_upper(info.one_letter_code)
                                                                     : 'X';
}

/// Numbers the residues along the sequence that they spell, for a file that states none.
std::string spell_out(gemmi::ResidueSpan polymer) {
    constexpr int longest_gap = 1000;
    std::string sequence;
    const gemmi::Residue* previous = nullptr;
    for (gemmi::Residue& residue : polymer) {
        if (previous != nullptr && !gemmi::are_connected3(*previous, residue, gemmi::PolymerType::PeptideL))
            sequence.append(static_cast<std::size_t>(std::clamp<std::int64_t>(
                                std::int64_t{*residue.seqid.num} - *previous->seqid.num - 1, 0, longest_gap)),
                            'X');
        sequence += letter_of(residue.name);
        residue.label_seq = static_cast<int>(sequence.size());
        previous = &residue;
    }
    return sequence;
}

Chain describe_chain(const gemmi::Structure& whole, gemmi::Chain& chain) {
    Chain out{chain.name};
    gemmi::ResidueSpan polymer = chain.get_polymer();
    if (polymer.empty() || !gemmi::is_polypeptide(gemmi::check_polymer_type(polymer)))
        return out;
    const gemmi::Entity* const entity = whole.get_entity_of(polymer);
    if (entity == nullptr || entity->full_sequence.empty()) {
        out.sequence = spell_out(polymer);
        return out;
    }
    if (!polymer[0].label_seq)
        gemmi::assign_label_seq_to_polymer(polymer, entity, false);
    for (const std::string& name : entity->full_sequence)
        out.sequence += letter_of(gemmi::Entity::first_mon(name));
    for (const gemmi::Entity::DbRef& reference : entity->dbrefs) {
        if (reference.db_name != "UNP" || !out.accession.empty() || !reference.db_begin.num)
            continue;
        // The start of the stretch may have no coordinates, so it is reckoned from the first residue that
        // has.
        const auto near = std::ranges::find_if(polymer, [&](const gemmi::Residue& residue) {
            return residue.label_seq && *residue.seqid.num >= *reference.seq_begin.num;
        });
        if (!reference.label_seq_begin && near == polymer.end())
            continue;
        const std::int64_t begin =
            reference.label_seq_begin
                ? *reference.label_seq_begin
                : std::int64_t{*near->label_seq} - *near->seqid.num + *reference.seq_begin.num;
        out.accession = reference.accession_code;
        out.accession_offset = *reference.db_begin.num - begin;
    }
    return out;
}

/// An experimental structure may name AlphaFold too, as its starting model.
bool is_alphafold(const gemmi::Structure& whole, std::string_view text, const std::string& path) {
    const std::string method = to_lower(whole.get_info("_exptl.method"));
    return (method.empty() || method.starts_with("theoretical")) &&
           (to_lower(text.substr(0, 1 << 16)).find("alphafold") != std::string::npos ||
            path.substr(path.rfind('/') + 1).starts_with("AF-"));
}

void add_residue(const gemmi::Residue& residue, bool alphafold, State state, Structure& out) {
    const auto index = static_cast<std::uint32_t>(out.residues.size());
    const bool in_polymer = residue.entity_type == gemmi::EntityType::Polymer;
    out.residues.push_back({residue.name, static_cast<std::uint32_t>(out.chains.size() - 1), in_polymer,
                            residue.het_flag == 'H'});
    Cysteine cysteine{index, residue.seqid.str(), 0, {}, state};
    for (const gemmi::Atom& atom : residue.atoms) {
        if (atom.name == "SG")
            cysteine.sulphur = out.atoms.size();
        if (atom.name == "CA" && alphafold)
            cysteine.plddt = atom.b_iso;
        out.atoms.push_back({{atom.pos.x, atom.pos.y, atom.pos.z}, atom.name, atom.element.uname(), index});
    }
    const std::string& sequence = out.chains.back().sequence;
    if (const auto position = static_cast<std::size_t>(*residue.label_seq);
        position >= 1 && position <= sequence.size() && sequence[position - 1] == 'C')
        cysteine.position = static_cast<std::uint32_t>(position);
    if (in_polymer && letter_of(residue.name) == 'C')
        out.cysteines.push_back(std::move(cysteine));
}

} // namespace

Structure parse_structure(std::string text, const std::string& path) {
    if (text.find('\n') == std::string::npos)
        std::ranges::replace(text, '\r', '\n');
    require_text(text, path, "a PDB or mmCIF file");
    gemmi::Structure whole = parse(text, path);
    Structure out;
    if (!whole.models.empty()) {
        whole.models.erase(whole.models.begin() + 1, whole.models.end());
        whole.merge_chain_parts();
        gemmi::setup_entities(whole);
        for (gemmi::Chain& chain : whole.models[0].chains)
            keep_main_conformation(chain);
        const Bonds bonds(whole);
        const bool alphafold = is_alphafold(whole, text, path);
        for (gemmi::Chain& chain : whole.models[0].chains) {
            out.chains.push_back(describe_chain(whole, chain));
            for (const gemmi::Residue& residue : chain.residues)
                if (!residue.is_water())
                    add_residue(residue, alphafold, bonds.state_of(residue), out);
        }
    }
    if (out.atoms.empty())
        fail("{}: has no atoms, so it is not a PDB or mmCIF structure", path);
    if (!std::ranges::all_of(out.atoms, [](const Atom& atom) {
            return std::abs(atom.place[0]) + std::abs(atom.place[1]) + std::abs(atom.place[2]) < 1e7;
        }))
        fail("{}: an atom's coordinates are not numbers, or lie beyond a millimetre", path);
    return out;
}

} // namespace thiolscan::io
