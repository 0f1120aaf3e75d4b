#include "engine/model/built_in.hpp"

#include "engine/model/model_file.hpp"
#include "io/stream/text_file.hpp"

#include <filesystem>

namespace thiolscan {

namespace embedded {
std::string_view glutathione_model();
std::string_view triplet_model();
std::string_view disulfide_model();
std::string_view disulfide_potential_model();
} // namespace embedded

std::span<const BuiltIn> built_in_models() {
    using namespace encodings;
    static const std::vector<BuiltIn> table{
        {"glutathione",
         "S-glutathionylation as proteomic screens report it: context and selected triplets",
         "S-glutathionyl cysteine",
         {.encodings = {&context, &reduced_triplets}, .select = {71}, .budget = 64},
         embedded::glutathione_model()},
        {"triplet",
         "S-glutathionylation from triplets alone, as in the first paper",
         "S-glutathionyl cysteine",
         {.encodings = {&reduced_triplets},
          .select = {71, 1000, 0},
          .cost = {{0.5}, {2}},
          .gamma = {{1}, {3}},
          .negatives_per_positive = 3},
         embedded::triplet_model()},
        {"disulfide",
         "Disulfide bonding, largely from the whole protein's composition",
         "DISULFID",
         {.encodings = {&protein, &thiols}, .budget = 128},
         embedded::disulfide_model()},
        {"disulfide-potential",
         "Disulfide bonding by the second paper's potential",
         "DISULFID",
         {.encodings = {&binary}, .window = 21, .classifier = Classifier::potential},
         embedded::disulfide_potential_model()},
    };
    return table;
}

const BuiltIn* find_built_in(std::string_view name) {
    const auto found = std::ranges::find(built_in_models(), name, &BuiltIn::name);
    return found == built_in_models().end() ? nullptr : &*found;
}

Model load_model(const std::string& name_or_path) {
    const BuiltIn* built_in = find_built_in(name_or_path);
    if (std::error_code error;
        built_in == nullptr && name_or_path != "-" && !std::filesystem::exists(name_or_path, error) && !error)
        fail("{}: no such model file, and no built-in model of that name (see `thiolscan model list`)",
             name_or_path);
    Model model = built_in != nullptr ? deserialise(built_in->file, name_or_path)
                                      : deserialise(io::read_file(name_or_path), name_or_path);
    model.name = std::filesystem::path(name_or_path).stem();
    return model;
}

} // namespace thiolscan
