// A few sentences on where a recipe's skill comes from. docs/audit.md states the rule.
#pragma once

#include "engine/audit/audit.hpp"

namespace thiolscan {

struct Verdict {
    /// The part of the native AUC above 0.5 that shuffling takes away. Empty if there is no skill to divide.
    std::optional<double> local_share;
    std::vector<std::string> sentences;
};

Verdict verdict_on(const Audit& audit);

} // namespace thiolscan
