#include "tools/findings.hpp"

#include "engine/shard/summary.hpp"
#include "tools/fasta_options.hpp"

#include <filesystem>

namespace thiolscan::tools {

Option report_option(std::string& path) {
    return {"--report", "HTML", "Also write a web page with plots, which needs no network", into(path)};
}

Option summary_option(bool& wanted) {
    return flag("--summary",
                "Also write OUTPUT.summary.json, with the version, model digest, inputs and counts", wanted);
}

io::Output* Outputs::open(const std::string& path) {
    if (path.empty())
        return nullptr;
    io::refuse_overwriting(path, inputs_);
    io::Output* const file = files_.emplace_back(std::make_unique<io::Output>(path)).get();
    const std::string resolved =
        file->is_regular() ? std::filesystem::weakly_canonical(std::filesystem::absolute(path)).native()
                           : path;
    if (std::ranges::count(paths_, resolved) > 0 && path != "/dev/null")
        fail<UsageError>("{}: two outputs would go to the same place", path);
    paths_.push_back(resolved);
    return file;
}

io::Output* Outputs::open_summary_of(const std::string& path) {
    if (!files_.at(0)->is_regular())
        fail<UsageError>("--summary needs -o with a regular file");
    return open(path + std::string(Summary::ending));
}

void Outputs::commit() {
    for (const auto& file : files_)
        file->close();
    for (const auto& file : files_)
        file->commit();
}

std::vector<Option> Findings::options() {
    return {output_option(output), flag("--json", "Write JSON instead of tables", json),
            report_option(report)};
}

void Findings::open(Outputs& outputs) {
    output_file_ = outputs.open(output);
    report_file_ = outputs.open(report);
}

void Findings::write(const io::Document& document, const std::string& json_text) const {
    output_file_->write(json ? json_text : io::as_text(document));
    if (report_file_ != nullptr)
        report_file_->write(io::as_html(document));
}

} // namespace thiolscan::tools
