#include "engine/structure/area.hpp"

#include "engine/threads.hpp"
#include "io/error.hpp"

#include <freesasa.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <span>

// FreeSASA comes as a static library. Standing in for its two writers, which nothing here calls, keeps json-c
// and libxml2 out of the program and their loading time out of every run.
extern "C" int freesasa_write_json(FILE* /*output*/, freesasa_node* /*root*/, int /*options*/) {
    return FREESASA_FAIL;
}

extern "C" int freesasa_write_xml(FILE* /*output*/, freesasa_node* /*root*/, int /*options*/) {
    return FREESASA_FAIL;
}

namespace thiolscan {
namespace {

constexpr double probe = FREESASA_DEF_PROBE_RADIUS;
constexpr double largest_radius = 3.5;

double radius_of(const io::Structure& structure, const io::Atom& atom) {
    const double listed = freesasa_classifier_radius(
        &freesasa_naccess_classifier, structure.residues[atom.residue].name.c_str(), atom.name.c_str());
    if (listed >= 0)
        return listed;
    // The atoms of modified residues get NACCESS's usual radius for their element.
    return atom.element == "O"   ? 1.4
           : atom.element == "N" ? 1.65
           : atom.element == "S" ? 1.85
           : atom.element == "P" ? 1.9
                                 : 1.87;
}

/// FreeSASA computes every atom that it is given, so it is given only those that touch the sulphur's sphere.
double area_of(const io::Structure& structure, const io::Atom& sulphur,
               std::span<const io::Atom* const> by_x) {
    std::vector<double> places(sulphur.place.begin(), sulphur.place.end());
    std::vector<double> radii{radius_of(structure, sulphur)};
    const double reach = radii[0] + 2 * probe + largest_radius;
    auto next = std::ranges::lower_bound(by_x, sulphur.place[0] - reach, {},
                                         [](const io::Atom* atom) { return atom->place[0]; });
    for (; next != by_x.end() && (*next)->place[0] < sulphur.place[0] + reach; ++next) {
        const io::Atom& atom = **next;
        double squared = 0;
        for (std::size_t axis = 0; axis < 3; ++axis)
            squared += (atom.place[axis] - sulphur.place[axis]) * (atom.place[axis] - sulphur.place[axis]);
        if (squared == 0 || squared > reach * reach)
            continue;
        if (const double radius = radius_of(structure, atom);
            std::sqrt(squared) < radii[0] + radius + 2 * probe) {
            places.insert(places.end(), atom.place.begin(), atom.place.end());
            radii.push_back(radius);
        }
    }
    freesasa_parameters parameters = freesasa_default_parameters;
    parameters.n_threads = 1;
    const std::unique_ptr<freesasa_result, decltype(&freesasa_result_free)> result(
        freesasa_calc_coord(places.data(), radii.data(), static_cast<int>(radii.size()), &parameters),
        freesasa_result_free);
    if (!result)
        fail("FreeSASA failed");
    return result->sasa[0];
}

} // namespace

std::vector<double> sulphur_areas(const io::Structure& structure) {
    std::vector<const io::Atom*> by_x;
    for (const io::Atom& atom : structure.atoms)
        if (structure.residues[atom.residue].in_polymer)
            by_x.push_back(&atom);
    std::ranges::stable_sort(by_x, {}, [](const io::Atom* atom) { return atom->place[0]; });
    std::vector<double> areas(structure.cysteines.size(), NAN);
    parallel_each(areas.size(), [&](std::size_t i) {
        if (const std::optional<std::size_t> sulphur = structure.cysteines[i].sulphur)
            areas[i] = area_of(structure, structure.atoms[*sulphur], by_x);
    });
    return areas;
}

} // namespace thiolscan
