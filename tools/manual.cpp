// The man page and the bash completion, made from the definitions of the commands.
#include "io/stream/output.hpp"
#include "tools/command.hpp"

#include <fmt/format.h>

namespace thiolscan::tools {
namespace {

using Visit = std::function<void(const std::string& path, const Command&)>;

void for_each_command(const Command& command, const std::string& path, const Visit& visit) {
    visit(path, command);
    for (const Command& subcommand : command.subcommands)
        for_each_command(subcommand, path + ' ' + subcommand.name, visit);
}

std::string roff(std::string_view text) {
    std::string escaped = "\\&";
    for (const char c : text)
        escaped += c == '-'    ? "\\-"
                   : c == '\\' ? "\\e"
                   : c == '\'' ? "\\(aq"
                   : c == '`'  ? "\\(ga"
                               : std::string{c};
    return escaped;
}

void print_man_page() {
    const Command root = root_command();
    io::Buffer out;
    out.print(".TH THIOLSCAN 1 \"\" \"thiolscan " THIOLSCAN_VERSION
              "\"\n.SH NAME\nthiolscan \\- {}\n.SH SYNOPSIS\n.B thiolscan\n.I subcommand\n[options]\n.SH "
              "SUBCOMMANDS\n",
              root.summary);
    for_each_command(root, root.name, [&](const std::string& path, const Command& command) {
        if (!command.run)
            return;
        out.print(".SS {}\n{}.\n.PP\n.EX\n{}\n.EE\n", path, roff(command.summary), roff(command.example));
        for (const Option& option : command.options) {
            const std::string names =
                option.positional() ? "" : fmt::format("{} ", fmt::join(io::split(option.names, ','), ", "));
            out.print(".TP\n\\fB{}\\fI{}\\fR\n{}{}\n", roff(names),
                      roff(option.value + (option.many && option.positional() ? "..." : "")),
                      roff(option.help), option.required ? " (required)" : "");
        }
    });
    out.add(".SH EXIT STATUS\n0 if the job is complete, 1 if it failed, 2 for wrong usage.\n.SH SEE "
            "ALSO\nThe manual in share/doc/thiolscan.\n");
    io::write_file("-", out.view());
}

void print_completion() {
    io::Buffer out;
    out.add("# shellcheck shell=bash\n_thiolscan() {\n    local word=${COMP_WORDS[COMP_CWORD]} "
            "before=${COMP_WORDS[COMP_CWORD - 1]} words=\n    case \"thiolscan "
            "${COMP_WORDS[*]:1:COMP_CWORD-1} \" in\n");
    std::vector<std::string> cases;
    for_each_command(root_command(), "thiolscan", [&](const std::string& path, const Command& command) {
        std::vector<std::string_view> names{"--help"};
        std::string choices;
        for (const Option& option : command.options) {
            if (!option.positional())
                std::ranges::copy(io::split(option.names, ','), std::back_inserter(names));
            if (!option.choices.empty())
                choices +=
                    fmt::format("        {}) words='{}' ;;\n", option.names, fmt::join(option.choices, " "));
        }
        cases.push_back(fmt::format("    '{} '*)\n        case $before in\n{}        *) [[ $word == -* ]] && "
                                    "words='{}' || words='{}' ;;\n        esac ;;\n",
                                    path, choices, fmt::join(names, " "),
                                    fmt::join(names_in(command.subcommands), " ")));
    });
    // The first pattern that fits is taken, so longer paths go first.
    out.print("{}", fmt::join(cases.rbegin(), cases.rend(), ""));
    out.add("    esac\n    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$word\")\n}\ncomplete -o "
            "default -F _thiolscan thiolscan\n");
    io::write_file("-", out.view());
}

} // namespace

Command manual_command() {
    return {.name = "manual",
            .summary = "Print the man page or the bash completion",
            .example = "thiolscan manual page | man -l -",
            .subcommands = {
                {"page", "Print the man page", "thiolscan manual page | man -l -", {}, print_man_page},
                {"completion",
                 "Print the bash completion",
                 "source <(thiolscan manual completion)",
                 {},
                 print_completion}}};
}

} // namespace thiolscan::tools
