// Where `evaluate` and `audit` put what they find: a table or JSON, and maybe a web page.
#pragma once

#include "io/report/document.hpp"
#include "io/stream/output.hpp"
#include "tools/command.hpp"

namespace thiolscan::tools {

Option report_option(std::string& path);
Option summary_option(bool& wanted);

/// The files that one command writes. They are opened before the work starts, so that a wrong path fails at
/// once, and get their names only when all are written.
class Outputs {
public:
    explicit Outputs(std::vector<std::string> inputs) : inputs_(std::move(inputs)) {}

    /// Null for an empty path. Throws a `UsageError` for an input, or for a file that is already among the
    /// outputs.
    io::Output* open(const std::string& path);
    /// The summary beside the output that was opened first. Throws a `UsageError` unless that is a regular
    /// file.
    io::Output* open_summary_of(const std::string& path);
    void commit();

private:
    std::vector<std::string> inputs_;
    std::vector<std::string> paths_;
    std::vector<std::unique_ptr<io::Output>> files_;
};

struct Findings {
    std::string output = "-";
    std::string report;
    bool json = false;

    std::vector<Option> options();
    void open(Outputs& outputs);
    void write(const io::Document& document, const std::string& json_text) const;

private:
    io::Output* output_file_ = nullptr;
    io::Output* report_file_ = nullptr;
};

} // namespace thiolscan::tools
