// The first model of a PDB or mmCIF file, with one conformation and no hydrogens or waters, as plain records.
#pragma once

#include "io/sites/site_list.hpp"

#include <array>
#include <optional>

namespace thiolscan::io {

struct Atom {
    std::array<double, 3> place;
    std::string name, element;
    std::uint32_t residue; ///< index into `Structure::residues`
};

struct Residue {
    std::string name;
    std::uint32_t chain; ///< index into `Structure::chains`
    bool in_polymer;
    bool hetero; ///< a HETATM record
};

struct Chain {
    std::string name;
    /// As deposited; or else as modelled, with an X for each residue that a break in the chain skips. Empty
    /// unless the chain is a protein.
    std::string sequence;
    std::string accession;             ///< the UniProt entry that the file names, if any
    std::int64_t accession_offset = 0; ///< added to a position in `sequence`, gives that in the entry
};

/// A cysteine, or a modified one.
struct Cysteine {
    std::uint32_t residue;
    std::string number;                 ///< the author's, with any insertion code
    std::uint32_t position;             ///< in the chain's sequence, from 1; 0 if it is no C there
    std::optional<std::size_t> sulphur; ///< index into `Structure::atoms`
    State state;                        ///< unknown without the sulphur
    std::optional<double> plddt;
};

struct Structure {
    std::vector<Atom> atoms;
    std::vector<Residue> residues;
    std::vector<Chain> chains;
    std::vector<Cysteine> cysteines;
};

/// The format is told from the contents. Fails, naming `path`, if there are no atoms.
Structure parse_structure(std::string text, const std::string& path);

} // namespace thiolscan::io
