#include "engine/scan/graph.hpp"

#include "io/fasta/cutter.hpp"
#include "io/fasta/parser.hpp"

#include <tbb/flow_graph.h>

namespace thiolscan {
namespace {

namespace flow = tbb::flow;

/// Enough to keep every thread busy while the oldest batch holds up the writer, within a bound on memory.
std::size_t batches_in_flight() {
    return std::min<std::size_t>(3 * static_cast<std::size_t>(tbb::this_task_arena::max_concurrency()), 48);
}

/// A batch that held a huge record gives its memory back.
void recycle(Batch& batch) {
    if (batch.chunk.text.capacity() + batch.proteins.residues.capacity() > std::size_t{16} << 20) {
        batch.chunk = {};
        batch.proteins = {};
    }
    batch.rows.clear();
    batch.cursor = 0;
}

} // namespace

std::vector<io::SourceCounts> run_graph(const Pipeline& pipeline, const MakeRows& make_rows,
                                        const std::function<void(const Batch&)>& write) {
    io::Cutter cutter(pipeline.sources, pipeline.reading.chunk_size);
    io::Ledger ledger(pipeline.sources, pipeline.reading, pipeline.warn);
    // Batches finish in order, so a ring of them can be reused. The reader holds one beyond the limit.
    const std::size_t in_flight = batches_in_flight();
    std::vector<Batch> ring(in_flight + 1);
    std::size_t batches_read = 0;
    std::size_t batches_written = 0;
    std::uint64_t bytes_done = 0;
    const auto index_of = [](const Batch* batch) { return batch->index; };

    flow::graph graph;
    flow::input_node<Batch*> read(graph, [&](tbb::flow_control& control) -> Batch* {
        Batch& batch = ring[batches_read % ring.size()];
        if (!cutter.next(batch.chunk)) {
            control.stop();
            return nullptr;
        }
        batch.index = batches_read++;
        return &batch;
    });
    flow::limiter_node<Batch*> limit(graph, in_flight);
    flow::function_node<Batch*, Batch*> parse(graph, flow::unlimited, [&](Batch* batch) {
        io::parse_chunk(batch->chunk, pipeline.reading, batch->proteins);
        return batch;
    });
    flow::sequencer_node<Batch*> parsed_in_order(graph, index_of);
    flow::function_node<Batch*, Batch*> check(graph, flow::serial, [&](Batch* batch) {
        const io::SourceCounts& so_far = ledger.counts()[batch->chunk.source];
        batch->records_before = so_far.proteins + so_far.skipped;
        ledger.accept(batch->chunk, batch->proteins);
        return batch;
    });
    flow::function_node<Batch*, Batch*> score(graph, flow::unlimited, [&](Batch* batch) {
        batch->finished = make_rows(*batch);
        return batch;
    });
    flow::sequencer_node<Batch*> scored_in_order(graph, index_of);
    flow::function_node<Batch*> emit(graph, flow::serial, [&](Batch* batch) {
        write(*batch);
        while (!batch->finished) {
            batch->rows.clear();
            batch->finished = make_rows(*batch);
            write(*batch);
        }
        if (pipeline.progress != nullptr)
            pipeline.progress->advance(batch->chunk.stored_bytes - bytes_done);
        bytes_done = batch->chunk.stored_bytes;
        recycle(*batch);
        ++batches_written;
    });

    make_edge(read, limit);
    make_edge(limit, parse);
    make_edge(parse, parsed_in_order);
    make_edge(parsed_in_order, check);
    make_edge(check, score);
    make_edge(score, scored_in_order);
    make_edge(scored_in_order, emit);
    make_edge(emit, limit.decrementer());
    read.activate();
    graph.wait_for_all();

    // A flow graph that drops a message returns as if all were well.
    if (batches_written != batches_read || !cutter.done())
        fail("internal error: {} batches were read but {} written", batches_read, batches_written);
    return ledger.counts();
}

std::vector<io::SourceCounts> run_graph(const Pipeline& pipeline, std::string_view header,
                                        const MakeRows& make_rows, const WriteText& write) {
    std::vector<io::SourceCounts> counts = run_graph(pipeline, make_rows, [&](const Batch& batch) {
        write(std::exchange(header, {}));
        write(batch.rows.view());
    });
    write(header);
    return counts;
}

} // namespace thiolscan
