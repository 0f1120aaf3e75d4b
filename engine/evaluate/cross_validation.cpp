#include "engine/evaluate/cross_validation.hpp"

#include "engine/threads.hpp"

namespace thiolscan {

std::vector<double> cross_validate(const Examples& examples, const Folds& folds,
                                   std::span<const Learner> learners, Progress& progress,
                                   const std::function<void()>& beside) {
    std::vector<double> scores(examples.size());
    const std::size_t extra = beside ? 1 : 0;
    const auto run = [&](std::size_t job) {
        if (job < extra)
            return beside();
        const std::size_t fold = job - extra;
        if (const Split split = folds.split(examples, fold); !split.test.empty()) {
            const std::vector<double> predicted =
                learners[fold % learners.size()].predict(split.training, split.test);
            for (std::size_t i = 0, next = 0; i < examples.size(); ++i)
                if (folds.of[i] == fold)
                    scores[i] = predicted[next++];
        }
        progress.advance();
    };
    parallel_each(extra + folds.count, run, learners[0].parallel_fits(examples.size()));
    return scores;
}

} // namespace thiolscan
