#include "engine/scan/graph.hpp"

#include "io/fasta/cutter.hpp"
#include "io/fasta/parser.hpp"

#include <tbb/flow_graph.h>
#include <tbb/tick_count.h>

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

/// Makes `body(batch)` a node's body that passes the batch on.
template <class Body>
auto timed(std::atomic<double>& seconds, Body body) {
    return [&seconds, body](Batch* batch) {
        const tbb::tick_count start = tbb::tick_count::now();
        body(*batch);
        seconds += (tbb::tick_count::now() - start).seconds();
        return batch;
    };
}

} // namespace

std::vector<io::SourceCounts> run_graph(const Pipeline& pipeline, const MakeRows& make_rows,
                                        const std::function<void(const Batch&)>& write) {
    io::Cutter cutter(pipeline.sources, pipeline.reading.chunk_size);
    io::Ledger ledger(pipeline.sources, pipeline.reading, pipeline.warn);
    NodeTimes unused;
    NodeTimes& times = pipeline.times != nullptr ? *pipeline.times : unused;
    std::size_t batches_read = 0;
    std::size_t batches_written = 0;
    std::uint64_t bytes_done = 0;
    const auto index_of = [](const Batch* batch) { return batch->index; };
    // These few batches go round and round, which bounds the memory.
    std::vector<Batch> batches(batches_in_flight());

    using Node = flow::function_node<Batch*, Batch*>;
    using Tap = flow::multifunction_node<Batch*, std::tuple<Batch*>>; // need not pass its batch on
    flow::graph graph;
    const auto fill = timed(times.read, [&](Batch& batch) {
        cutter.next(batch.chunk);
        batch.index = batches_read++;
    });
    Tap read(graph, flow::serial, [&](Batch* batch, Tap::output_ports_type& ports) {
        if (!cutter.done())
            std::get<0>(ports).try_put(fill(batch));
    });
    Node parse(graph, flow::unlimited, timed(times.parse, [&](Batch& batch) {
                   io::parse_chunk(batch.chunk, pipeline.reading, batch.proteins);
               }));
    flow::sequencer_node<Batch*> parsed_in_order(graph, index_of);
    Node check(graph, flow::serial, timed(times.check, [&](Batch& batch) {
                   const io::SourceCounts& so_far = ledger.counts()[batch.chunk.source];
                   batch.records_before = so_far.proteins + so_far.skipped;
                   ledger.accept(batch.chunk, batch.proteins);
               }));
    Node score(graph, flow::unlimited,
               timed(times.score, [&](Batch& batch) { batch.finished = make_rows(batch); }));
    flow::sequencer_node<Batch*> scored_in_order(graph, index_of);
    Node emit(graph, flow::serial, timed(times.emit, [&](Batch& batch) {
                  write(batch);
                  while (!batch.finished) {
                      batch.rows.clear();
                      batch.finished = make_rows(batch);
                      write(batch);
                  }
                  if (pipeline.progress != nullptr)
                      pipeline.progress->advance(batch.chunk.stored_bytes - bytes_done);
                  bytes_done = batch.chunk.stored_bytes;
                  recycle(batch);
                  ++batches_written;
              }));

    make_edge(read, parse);
    make_edge(parse, parsed_in_order);
    make_edge(parsed_in_order, check);
    make_edge(check, score);
    make_edge(score, scored_in_order);
    make_edge(scored_in_order, emit);
    make_edge(emit, read);
    for (std::size_t i = 0; i < batches.size(); ++i)
        read.try_put(batches.data() + i);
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
