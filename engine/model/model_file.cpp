#include "engine/model/model_file.hpp"

#include "io/envelope.hpp"
#include "io/error.hpp"

#include <nlohmann/json.hpp>

#include <bit>
#include <cmath>

namespace thiolscan {
namespace {

using Json = nlohmann::json;

constexpr io::Envelope envelope{.kind = "thiolscan-model", .version = 1};

static_assert(std::endian::native == std::endian::little, "arrays are stored as they lie in memory");

template <class Number>
Json pack(const std::vector<Number>& numbers) {
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(numbers.data());
    return Json::binary(std::vector(bytes, bytes + numbers.size() * sizeof(Number)));
}

void require(bool holds, std::string_view what) {
    if (!holds)
        fail("{}", what);
}

template <class Number>
std::vector<Number> unpack(const Json& packed) {
    const Json::binary_t& bytes = packed.get_binary();
    require(bytes.size() % sizeof(Number) == 0, "an array has a partial element");
    std::vector<Number> numbers(bytes.size() / sizeof(Number));
    std::ranges::copy(bytes, reinterpret_cast<std::uint8_t*>(numbers.data()));
    if constexpr (std::is_floating_point_v<Number>)
        require(std::ranges::all_of(numbers, [](Number number) { return std::isfinite(number); }),
                "a number is not finite");
    return numbers;
}

template <class Enum, std::size_t Count>
Enum named(const Json& name, const std::array<std::string_view, Count>& names) {
    const auto found = std::ranges::find(names, name.get<std::string>());
    require(found != names.end(), "a kernel or classifier is unknown");
    return static_cast<Enum>(found - names.begin());
}

Json write_recipe(const Recipe& recipe) {
    Json json{{"window", recipe.window},
              {"select", recipe.select},
              {"classifier", classifier_names.at(static_cast<std::size_t>(recipe.classifier))},
              {"kernel", kernel_names.at(static_cast<std::size_t>(recipe.kernel))},
              {"budget", recipe.budget},
              {"negatives_per_positive", recipe.negatives_per_positive},
              {"seed", recipe.seed}};
    for (const Encoding* encoding : recipe.encodings)
        json["encodings"].push_back(encoding->name);
    for (const Tunable& cost : recipe.cost)
        json["cost"].push_back(cost.text());
    for (const Tunable& gamma : recipe.gamma)
        json["gamma"].push_back(gamma.text());
    return json;
}

Recipe read_recipe(const Json& json) {
    const auto tunables = [](const Json& texts) {
        std::vector<Tunable> values;
        for (const Json& text : texts)
            values.push_back(Tunable::parse(text.get<std::string>()));
        return values;
    };
    Recipe recipe;
    for (const Json& name : json.at("encodings"))
        recipe.encodings.push_back(&find_encoding(name.get<std::string>()));
    json.at("window").get_to(recipe.window);
    json.at("select").get_to(recipe.select);
    recipe.classifier = named<Classifier>(json.at("classifier"), classifier_names);
    recipe.kernel = named<KernelType>(json.at("kernel"), kernel_names);
    recipe.cost = tunables(json.at("cost"));
    recipe.gamma = tunables(json.at("gamma"));
    json.at("budget").get_to(recipe.budget);
    json.at("negatives_per_positive").get_to(recipe.negatives_per_positive);
    json.at("seed").get_to(recipe.seed);
    return recipe;
}

Json write_features(const FeatureSpace& features) {
    Json json{{"window", features.window()}};
    for (const FeatureBlock& block : features.blocks())
        json["blocks"].push_back({{"encoding", block.encoding->name},
                                  {"kept", pack(block.kept)},
                                  {"offsets", pack(block.offsets)},
                                  {"scales", pack(block.scales)},
                                  {"learned", pack(block.learned)}});
    return json;
}

FeatureSpace read_features(const Json& json) {
    std::vector<FeatureBlock> blocks;
    for (const Json& stored : json.at("blocks")) {
        FeatureBlock& block = blocks.emplace_back();
        block.encoding = &find_encoding(stored.at("encoding").get<std::string>());
        block.kept = unpack<std::uint32_t>(stored.at("kept"));
        block.offsets = unpack<double>(stored.at("offsets"));
        block.scales = unpack<double>(stored.at("scales"));
        block.learned = unpack<double>(stored.at("learned"));
    }
    return {json.at("window").get<std::size_t>(), std::move(blocks)};
}

Json write_machine(const kernels::Machine& machine) {
    std::vector<std::uint32_t> lengths;
    std::vector<std::uint32_t> columns;
    std::vector<double> values;
    for (std::size_t i = 0; i < machine.vectors.size(); ++i) {
        lengths.push_back(static_cast<std::uint32_t>(machine.vectors.sparse_of(i).size()));
        for (const Rows::Entry& entry : machine.vectors.sparse_of(i)) {
            columns.push_back(entry.column);
            values.push_back(entry.value);
        }
    }
    const kernels::Kernel& kernel = machine.kernel;
    return {{"kernel", kernel_names.at(static_cast<std::size_t>(kernel.type))},
            {"gamma", kernel.gamma},
            {"coef0", kernel.coef0},
            {"degree", kernel.degree},
            {"rho", machine.rho},
            {"coefficients", pack(machine.coefficients)},
            {"dense", pack(machine.vectors.dense)},
            {"sparse_lengths", pack(lengths)},
            {"sparse_columns", pack(columns)},
            {"sparse_values", pack(values)}};
}

kernels::Machine read_machine(const Json& json, const FeatureSpace& features) {
    kernels::Machine machine{.vectors = features.no_rows()};
    machine.kernel = {named<KernelType>(json.at("kernel"), kernel_names), json.at("gamma"), json.at("coef0"),
                      json.at("degree")};
    json.at("rho").get_to(machine.rho);
    require(machine.kernel.valid() && std::isfinite(machine.rho), "the kernel's parameters are out of range");
    machine.coefficients = unpack<double>(json.at("coefficients"));
    Rows& vectors = machine.vectors;
    vectors.dense = unpack<double>(json.at("dense"));
    const auto columns = unpack<std::uint32_t>(json.at("sparse_columns"));
    const auto values = unpack<double>(json.at("sparse_values"));
    vectors.entries.reserve(columns.size());
    for (const std::uint32_t length : unpack<std::uint32_t>(json.at("sparse_lengths"))) {
        const std::size_t first = vectors.starts.back();
        require(first + length <= std::min(columns.size(), values.size()), "a vector is cut short");
        for (std::size_t i = first; i < first + length; ++i) {
            require(columns[i] < vectors.sparse_width && (i == first || columns[i] > columns[i - 1]),
                    "a vector has a wrong column");
            vectors.entries.push_back({columns[i], values[i]});
        }
        vectors.starts.push_back(vectors.entries.size());
    }
    require(vectors.size() == machine.coefficients.size() &&
                vectors.dense.size() == vectors.size() * vectors.dense_width,
            "the vectors and coefficients differ in number");
    return machine;
}

Model read_model(const Json& json) {
    Model model;
    model.predictor.features = read_features(json.at("features"));
    model.predictor.machine = read_machine(json.at("machine"), model.predictor.features);
    json.at("unit").get_to(model.predictor.unit);
    json.at("cost").get_to(model.predictor.cost);
    if (json.contains("recipe"))
        model.recipe = read_recipe(json.at("recipe"));
    if (json.contains("thresholds"))
        model.thresholds = json.at("thresholds").get<Thresholds>();
    const Json& training = json.at("training");
    training.at("digest").get_to(model.training.digest);
    training.at("sites").get_to(model.training.sites);
    training.at("positives").get_to(model.training.positives);
    training.at("groups").get_to(model.training.groups);
    model.training.proteins = unpack<std::uint64_t>(training.at("proteins"));
    json.at("folds").get_to(model.folds);
    json.at("figures").get_to(model.figures);
    return model;
}

} // namespace

std::string serialise(const Model& model) {
    const TrainingRecord& training = model.training;
    Json json{{"features", write_features(model.predictor.features)},
              {"machine", write_machine(model.predictor.machine)},
              {"unit", model.predictor.unit},
              {"cost", model.predictor.cost},
              {"training",
               {{"digest", training.digest},
                {"sites", training.sites},
                {"positives", training.positives},
                {"groups", training.groups},
                {"proteins", pack(training.proteins)}}},
              {"folds", model.folds},
              {"figures", model.figures}};
    if (model.recipe)
        json["recipe"] = write_recipe(*model.recipe);
    if (model.thresholds)
        json["thresholds"] = *model.thresholds;
    std::string payload;
    Json::to_cbor(json, payload);
    return envelope.seal(payload);
}

Model deserialise(std::string_view bytes, const std::string& path) {
    const io::Envelope::Contents contents = envelope.open(bytes, path);
    try {
        Model model = read_model(Json::from_cbor(contents.payload));
        model.digest = contents.digest;
        return model;
    } catch (const Json::exception& error) {
        fail("{}: not a valid model: {}", path, error.what());
    } catch (const Error& error) {
        fail("{}: not a model that this version of thiolscan can use: {}", path, error.what());
    }
}

} // namespace thiolscan
