#include "engine/api/thiolscan.hpp"
#include "engine/model/built_in.hpp"
#include "engine/model/scorer.hpp"
#include "engine/scan/scan.hpp"
#include "engine/scan/tiler.hpp"
#include "engine/threads.hpp"
#include "io/fasta/parser.hpp"

namespace thiolscan {

struct Scanner::Loaded {
    explicit Loaded(const std::string& name) : model(load_model(name)) {}

    [[nodiscard]] std::vector<ScoredSite> score(std::span<const std::string_view> sequences,
                                                std::size_t first) const {
        io::Chunk chunk;
        for (std::size_t i = 0; i < sequences.size(); ++i) {
            if (sequences[i].find('>') != std::string_view::npos || sequences[i].size() > io::largest_record)
                fail("sequence {}: has a '>', or is over the limit of {} MiB", first + i,
                     io::largest_record >> 20);
            chunk.text.add('>' + std::to_string(first + i) + '\n');
            chunk.text.add(sequences[i]);
            chunk.text.push_back('\n');
        }
        io::Proteins proteins;
        io::parse_chunk(chunk, {.assume_protein = true}, proteins);
        if (!chunk.faults.empty())
            fail("{}", chunk.faults[0].message);

        std::vector<ScoredSite> sites;
        Workspace workspace;
        std::array<double, tile_size> scores;
        std::size_t cursor = 0;
        for (Tiler tiler(proteins, cursor); tiler.next();) {
            scorer.score(tiler.sites(), workspace, scores);
            for (std::size_t i = 0; i < tiler.sites().size(); ++i) {
                const io::Call call = call_site(model, scores[i]);
                sites.push_back({first + tiler.protein_of(i), tiler.sites()[i].position(), call.score,
                                 call.confidence_name()});
            }
        }
        return sites;
    }

    Model model;
    Scorer scorer{model.predictor};
};

Scanner::Scanner(const std::string& model) : loaded_(std::make_shared<const Loaded>(model)) {}

std::vector<ScoredSite> Scanner::score(std::string_view sequence) const {
    return loaded_->score({&sequence, 1}, 0);
}

std::vector<ScoredSite> Scanner::score_all(const std::vector<std::string_view>& sequences) const {
    // Each task gets about the same number of bytes, however long the sequences are.
    std::vector<std::size_t> starts{0};
    std::size_t bytes = 0;
    for (std::size_t i = 0; i < sequences.size(); ++i) {
        bytes += sequences[i].size() + io::Proteins::padding;
        if (bytes > 64 << 10 || i + 1 == sequences.size()) {
            starts.push_back(i + 1);
            bytes = 0;
        }
    }
    std::vector<std::vector<ScoredSite>> parts(starts.size() - 1);
    parallel_each(parts.size(), [&](std::size_t i) {
        parts[i] =
            loaded_->score(std::span(sequences).subspan(starts[i], starts[i + 1] - starts[i]), starts[i]);
    });
    std::size_t total = 0;
    for (const std::vector<ScoredSite>& part : parts)
        total += part.size();
    std::vector<ScoredSite> sites;
    sites.reserve(total);
    for (const std::vector<ScoredSite>& part : parts)
        sites.insert(sites.end(), part.begin(), part.end());
    return sites;
}

} // namespace thiolscan
