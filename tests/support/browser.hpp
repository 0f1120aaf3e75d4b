// Opening a report in headless Chromium.
#pragma once

#include "tests/support/sandbox.hpp"

namespace thiolscan::testing {

class Browser : public Sandbox {
protected:
    static constexpr std::string_view hostile_name =
        R"(</script><img/src=x/onerror=window.attacked=1>"'&amp;<!--=)";

    /// Skips the test where Chromium is absent.
    void SetUp() override;

    /// The value, as text, of a JavaScript expression once the page is drawn. In it, `all(selector)` is an
    /// array of elements. The test fails if the page reports an error, or if `hostile_name` became markup.
    std::string in_page(const std::string& file, const std::string& expression);
};

} // namespace thiolscan::testing
