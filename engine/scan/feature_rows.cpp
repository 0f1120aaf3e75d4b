#include "engine/scan/feature_rows.hpp"

#include "engine/model/libsvm_format.hpp"
#include "engine/scan/tiler.hpp"

namespace thiolscan {

void write_feature_rows(const Pipeline& pipeline, const FeatureSpace& features, const WriteText& write) {
    const auto make_rows = [&](Batch& batch) {
        Workspace workspace;
        for (Tiler tiler(batch.proteins, batch.cursor); !batch.full();) {
            if (!tiler.next())
                return true;
            features.encode(tiler.sites(), workspace);
            const Rows rows = features.scale(workspace.tile);
            for (std::size_t row = 0; row < rows.size(); ++row) {
                batch.rows.push_back('0');
                write_libsvm_features(rows, row, batch.rows);
            }
        }
        return false;
    };
    // A row of features is some thirty times a row of results, so chunks are smaller.
    Pipeline smaller = pipeline;
    smaller.reading.chunk_size = pipeline.reading.chunk_size / 8 + 1;
    run_graph(smaller, "", make_rows, write);
}

} // namespace thiolscan
