// Whether a cysteine's sulphur is bonded, within the model or to a symmetry mate.
#pragma once

#include "io/sites/site_list.hpp"

#include <gemmi/model.hpp>

#include <set>

namespace thiolscan::io {

class Bonds {
public:
    /// Looks at the first model, which must outlive this and stay as it is.
    explicit Bonds(const gemmi::Structure& structure);

    /// `disulfide` if the file declares one or another SG is within 2.5 A; else `metal` if a metal is within
    /// 3 A.
    [[nodiscard]] State state_of(const gemmi::Residue& residue) const;

private:
    [[nodiscard]] bool touches(const gemmi::Atom& sulphur, const std::vector<const gemmi::Atom*>& others,
                               double limit) const;

    const gemmi::UnitCell& cell_;
    std::vector<const gemmi::Atom*> sulphurs_, metals_;
    std::set<const gemmi::Residue*> declared_;
};

} // namespace thiolscan::io
