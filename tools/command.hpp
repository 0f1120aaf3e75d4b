// Subcommands and their options as plain data, from which the parser and the help are made. To add a
// subcommand, write its file and list it in commands.cpp.
#pragma once

#include "io/error.hpp"
#include "io/text.hpp"

#include <cmath>
#include <functional>
#include <limits>
#include <memory>
#include <span>

namespace thiolscan::tools {

/// Takes one value from the command line, or throws a `UsageError`.
using Setter = std::function<void(const std::string&)>;

struct Option {
    std::string names; ///< `-o,--output`; without a dash, a positional argument
    std::string value; ///< what the help calls its value; empty for a flag
    std::string help;
    Setter set;
    std::vector<std::string> choices;
    bool required = false;
    bool many = false;

    [[nodiscard]] bool positional() const { return !names.starts_with('-'); }
};

struct Command {
    std::string name;
    std::string summary;
    std::string example;
    std::vector<Option> options;
    std::function<void()> run;
    std::vector<Command> subcommands;

    void add(const std::vector<Option>& more) { options.insert(options.end(), more.begin(), more.end()); }
};

/// The whole program.
Command root_command();

Command scan_command();
Command split_command();
Command merge_command();
Command manual_command();
Command motifs_command();
Command structure_command();
Command train_command();
Command evaluate_command();
Command audit_command();
Command model_import_command();
Command features_command();
Command model_command();

/// Runs what the arguments ask for, or prints the help or the version.
void run_command_line(const Command& root, int argc, const char* const* argv);

inline Option required(Option option) {
    option.required = true;
    return option;
}

inline Option many(Option option) {
    option.many = true;
    return option;
}

inline Option flag(std::string names, std::string help, bool& target) {
    return {std::move(names), "", std::move(help), [&target](const std::string&) { target = true; }};
}

inline Setter into(std::string& target) {
    return [&target](const std::string& value) {
        if (value.empty())
            fail<UsageError>("the value is empty");
        target = value;
    };
}

inline Setter into(std::vector<std::string>& target) {
    return [&target](const std::string& value) { into(target.emplace_back())(value); };
}

template <class Number>
Number number_in(std::string_view text, Number lowest, Number highest) {
    const std::optional<Number> number = io::parse_number<Number>(text);
    if (!number || std::isnan(*number))
        fail<UsageError>("'{}' is not {}", io::excerpt(text),
                         std::is_integral_v<Number> ? "a whole number from 0 up" : "a number");
    if (*number < lowest || *number > highest)
        fail<UsageError>("{} is not from {} to {}", *number, lowest, highest);
    return *number;
}

/// `Target` is a `Number` or an optional one.
template <class Number, class Target>
Setter into(Target& target, Number lowest = std::numeric_limits<Number>::lowest(),
            Number highest = std::numeric_limits<Number>::max()) {
    return
        [&target, lowest, highest](const std::string& value) { target = number_in(value, lowest, highest); };
}

/// An option that takes one of `choices`, in any letter case, and hands on its index.
Option choice(std::string names, std::string help, std::span<const std::string_view> choices,
              const std::function<void(std::size_t)>& chosen);

/// The `name` of each entry of a table.
template <class Table>
std::vector<std::string_view> names_in(const Table& table) {
    std::vector<std::string_view> names;
    names.reserve(table.size());
    for (const auto& entry : table)
        names.push_back(entry.name);
    return names;
}

} // namespace thiolscan::tools
