// The web page of a scan. Its size does not depend on the input's.
#pragma once

#include "engine/scan/scan.hpp"
#include "io/report/document.hpp"

namespace thiolscan {

/// The `ScanOptions::highlights` that the page is made for.
inline constexpr std::size_t reported_sites = 200;

io::Document scan_document(const Pipeline& pipeline, const Model& model, const ScanOptions& options,
                           const ScanResult& result);

} // namespace thiolscan
