#include "io/structure/bonds.hpp"

namespace thiolscan::io {
namespace {

const gemmi::Atom* sulphur_of(const gemmi::Residue& residue) {
    return residue.find_atom("SG", '*');
}

} // namespace

Bonds::Bonds(const gemmi::Structure& structure) : cell_(structure.cell) {
    const gemmi::Model& model = structure.models.at(0);
    for (const gemmi::const_CRA place : model.all()) {
        if (place.atom->element.is_metal())
            metals_.push_back(place.atom);
        else if (place.atom->name == "SG")
            sulphurs_.push_back(place.atom);
    }
    for (const gemmi::Connection& connection : structure.connections)
        for (const gemmi::AtomAddress& partner : {connection.partner1, connection.partner2})
            if (connection.type == gemmi::Connection::Disulf)
                declared_.insert(model.find_cra(partner, true).residue);
}

bool Bonds::touches(const gemmi::Atom& sulphur, const std::vector<const gemmi::Atom*>& others,
                    double limit) const {
    return std::ranges::any_of(others, [&](const gemmi::Atom* other) {
        const bool itself = other == &sulphur;
        if (!cell_.is_crystal())
            return !itself && sulphur.pos.dist_sq(other->pos) <= limit * limit;
        // An atom on a symmetry axis is its own image, which is no bond.
        const double squared =
            cell_
                .find_nearest_image(sulphur.pos, other->pos, itself ? gemmi::Asu::Different : gemmi::Asu::Any)
                .dist_sq;
        return squared <= limit * limit && (!itself || squared > 1);
    });
}

State Bonds::state_of(const gemmi::Residue& residue) const {
    const gemmi::Atom* const sulphur = sulphur_of(residue);
    if (declared_.contains(&residue) || (sulphur != nullptr && touches(*sulphur, sulphurs_, 2.5)))
        return State::disulfide;
    return sulphur == nullptr ? State::unknown : touches(*sulphur, metals_, 3.0) ? State::metal : State::free;
}

} // namespace thiolscan::io
