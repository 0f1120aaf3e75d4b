#include "engine/structure/pka.hpp"

#include "io/process.hpp"
#include "io/stream/output.hpp"
#include "io/stream/text_file.hpp"
#include "io/text.hpp"

#include <cmath>
#include <map>

namespace thiolscan {
namespace {

/// PROPKA names a residue by one character for its chain and four digits, without an insertion code. So
/// chains and residues are numbered afresh.
using Label = std::pair<char, int>;

std::vector<Label> label_residues(const io::Structure& structure) {
    constexpr std::string_view chain_letters =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
    std::vector<int> counts(chain_letters.size());
    std::vector<Label> labels;
    for (const io::Residue& residue : structure.residues) {
        const std::size_t letter = residue.chain % chain_letters.size();
        if (labels.emplace_back(chain_letters[letter], ++counts[letter]).second > 9999)
            fail("too large for the PDB format that PROPKA reads; --no-pka leaves pKa out");
    }
    return labels;
}

std::string as_pdb(const io::Structure& structure, std::span<const Label> labels) {
    io::Buffer out;
    const io::Residue* previous = nullptr;
    std::size_t serial = 0;
    for (const io::Atom& atom : structure.atoms) {
        const io::Residue& residue = structure.residues[atom.residue];
        if (previous != nullptr && previous->in_polymer &&
            (!residue.in_polymer || residue.chain != previous->chain))
            out.add("TER   \n");
        if (std::ranges::any_of(atom.place, [](double value) { return value <= -999.9 || value >= 9999.9; }))
            fail("the coordinates do not fit the PDB format that PROPKA reads; --no-pka leaves pKa out");
        const std::string name = (atom.element.size() == 1 && atom.name.size() < 4 ? " " : "") + atom.name;
        out.print("{:<6}{:>5} {:<4.4} {:>3.3} {}{:>4}    {:8.3f}{:8.3f}{:8.3f}  1.00  0.00          {:>2}\n",
                  residue.hetero ? "HETATM" : "ATOM", ++serial % 100'000, name, residue.name,
                  labels[atom.residue].first, labels[atom.residue].second, atom.place[0], atom.place[1],
                  atom.place[2], atom.element);
        previous = &residue;
    }
    return std::string(out.view());
}

std::map<Label, double> parse_summary(std::string_view text) {
    std::map<Label, double> values;
    for (text.remove_prefix(std::min(text.find("SUMMARY OF THIS PREDICTION"), text.size())); !text.empty();) {
        const std::string_view line = io::trim(io::take_line(text));
        const std::vector<std::string_view> words =
            io::split_words(line.starts_with("CYS") ? line.substr(3) : "");
        // 99.99 marks a cysteine that PROPKA takes as bonded.
        if (words.size() >= 3 && words[2] != "99.99")
            values[{words[1][0], io::parse_number<int>(words[0]).value_or(0)}] =
                io::parse_number<double>(words[2]).value_or(NAN);
    }
    return values;
}

} // namespace

void require_propka(const std::string& program) {
    if (io::find_program(program).empty())
        fail("PROPKA ({}) was not found. Install it with `apt-get install python3-propka` or `pip install "
             "propka`, name it with --propka, or leave pKa out with --no-pka",
             program);
}

std::vector<double> cysteine_pkas(const io::Structure& structure, const std::string& program) {
    const auto titrates = [&](const io::Cysteine& cysteine) {
        return cysteine.state == io::State::free && structure.residues[cysteine.residue].name == "CYS";
    };
    std::vector<double> pkas(structure.cysteines.size(), NAN);
    if (std::ranges::none_of(structure.cysteines, titrates))
        return pkas;

    const std::vector<Label> labels = label_residues(structure);
    const io::TemporaryFolder folder{"model.pdb", "model.pka"};
    io::write_file(folder.path() + "/model.pdb", as_pdb(structure, labels));
    io::run_program({io::find_program(program), "--quiet", "model.pdb"}, folder.path());
    const std::map<Label, double> values = parse_summary(io::read_file(folder.path() + "/model.pka"));
    for (std::size_t i = 0; i < pkas.size(); ++i)
        if (const auto found = values.find(labels[structure.cysteines[i].residue]);
            found != values.end() && titrates(structure.cysteines[i]))
            pkas[i] = found->second;
    return pkas;
}

} // namespace thiolscan
