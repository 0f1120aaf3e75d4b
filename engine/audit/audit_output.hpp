// An audit as JSON and as a report.
#pragma once

#include "engine/audit/audit.hpp"

namespace thiolscan {

std::string audit_json(const Audit& audit);
io::Document audit_document(const Audit& audit);

} // namespace thiolscan
