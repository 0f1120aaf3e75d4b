// What is known about each cysteine of one structure file.
#pragma once

#include "engine/model/scorer.hpp"
#include "io/results/rows.hpp"
#include "io/structure/structure.hpp"

namespace thiolscan {

/// NaN stands for a value that is not available.
struct SurveyedCysteine {
    std::size_t chain;
    std::string number, name;
    std::uint32_t position;
    io::State state;
    double asa, pka, plddt;
    std::optional<io::Call> call;
};

struct Survey {
    std::string path;
    std::vector<io::Chain> chains;
    std::vector<SurveyedCysteine> cysteines;

    /// The file's name without its folder and endings, and without blanks.
    [[nodiscard]] std::string stem() const;
    /// `STEM_CHAIN`, by which a FASTA file or a site list can name the chain.
    [[nodiscard]] std::string chain_id(std::size_t chain) const;
};

/// Without `propka`, there are no pKa values. Failures name `path`.
Survey survey(const std::string& path, const Model& model, const Scorer& scorer, const std::string& propka);

std::string survey_rows(std::span<const Survey> surveys);

/// The chains and the states of their unmodified cysteines, as `train` takes them. Of the copies of a chain
/// in one file, the first stands for all.
struct TrainingFiles {
    std::string fasta, sites;
};
TrainingFiles training_files(std::span<const Survey> surveys);

} // namespace thiolscan
