// Hands the commands to CLI11. No other file includes it, since it is slow to compile.
#include "tools/command.hpp"

#include "io/stream/output.hpp"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

namespace thiolscan::tools {
namespace {

void add_option(CLI::App& app, const Option& option) {
    if (option.value.empty()) {
        app.add_flag_callback(option.names, [&option] { option.set({}); }, option.help);
        return;
    }
    const auto take = [&option](const CLI::results_t& values) {
        try {
            std::ranges::for_each(values, option.set);
        } catch (const UsageError& error) {
            fail<UsageError>("{}: {}", option.names, error.what());
        }
        return true;
    };
    CLI::Option* added = app.add_option(option.names, take, option.help);
    added->type_name(option.value)->required(option.required);
    if (option.many)
        added->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
    if (option.many && option.positional())
        added->expected(1, -1)->allow_extra_args();
}

void describe(CLI::App& app, const Command& command, const Command*& chosen) {
    for (const Option& option : command.options)
        add_option(app, option);
    if (!command.example.empty())
        app.footer("Example:\n  " + command.example);
    if (command.run)
        app.callback([&command, &chosen] { chosen = &command; });
    app.require_subcommand(0, command.subcommands.empty() ? 0 : 1);
    for (const Command& subcommand : command.subcommands)
        describe(*app.add_subcommand(subcommand.name, subcommand.summary), subcommand, chosen);
}

} // namespace

Option choice(std::string names, std::string help, std::span<const std::string_view> choices,
              const std::function<void(std::size_t)>& chosen) {
    Option option{std::move(names),
                  fmt::format("{}", fmt::join(choices, "|")),
                  std::move(help),
                  {},
                  {choices.begin(), choices.end()}};
    option.set = [all = option.choices, chosen](const std::string& value) {
        const auto found = std::ranges::find(all, io::to_lower(value));
        if (found == all.end())
            fail<UsageError>("'{}' is not one of {}", io::excerpt(value), fmt::join(all, ", "));
        chosen(static_cast<std::size_t>(found - all.begin()));
    };
    return option;
}

void run_command_line(const Command& root, int argc, const char* const* argv) {
    CLI::App app(root.summary, root.name);
    app.set_version_flag("--version", root.name + " " THIOLSCAN_VERSION);
    const Command* chosen = nullptr;
    describe(app, root, chosen);
    try {
        app.parse(argc, argv);
    } catch (const CLI::Success& request) {
        std::ostringstream text;
        app.exit(request, text, text);
        return io::write_file("-", text.str());
    } catch (const CLI::ParseError& error) {
        fail<UsageError>("{} (see --help)", error.what());
    }
    if (chosen == nullptr)
        fail<UsageError>("name a subcommand\n\n{}", app.help());
    chosen->run();
}

} // namespace thiolscan::tools
