#include "tests/support/browser.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <unistd.h>

namespace thiolscan::testing {

void Browser::SetUp() {
    Sandbox::SetUp();
    if (run("command -v chromium").status != 0)
        GTEST_SKIP() << "chromium is not installed";
}

std::string Browser::in_page(const std::string& file, const std::string& expression) {
    write("probe.html", fmt::format(R"({}<script>
        const all = (selector) => [...document.querySelectorAll(selector)];
        Promise.all(drawing).then(() => {{
            const answer = window.attacked || all("img").length ? "attacked" : String({});
            document.documentElement.textContent = "[[" + answer + "]]";
        }});</script>)",
                                    read(file), expression));
    const Outcome outcome = run(fmt::format(
        "HOME=$PWD chromium --headless {} --disable-gpu --disable-quic --no-first-run "
        "--disable-background-networking "
        "--disable-component-update --disable-sync --user-data-dir=profile --enable-logging=stderr "
        "--virtual-time-budget=20000 --dump-dom file://$PWD/probe.html",
        ::geteuid() == 0 ? "--no-sandbox" : ""));
    EXPECT_THAT(outcome.err, ::testing::Not(::testing::HasSubstr(":CONSOLE")));
    const std::size_t start = outcome.out.find(">[[");
    if (start == std::string::npos || outcome.out.size() > 100'000)
        return "the page was not drawn";
    return outcome.out.substr(start + 3, outcome.out.rfind("]]") - start - 3);
}

} // namespace thiolscan::testing
