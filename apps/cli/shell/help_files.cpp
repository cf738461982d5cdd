#include "cli/shell/help_files.hpp"

#include "cli/shell/device.hpp"
#include "cli/shell/words.hpp"
#include "device/drivers.hpp"

namespace argand::cli {
namespace {

/// Text that roff prints as it is, even at the start of a line.
std::string roff(std::string_view text) {
  std::string escaped = "\\&";
  for (const char character : text) {
    if (character == '\\' || character == '-') escaped += '\\';
    escaped += character == '\\' ? 'e' : character == '\n' ? ' ' : character;
  }
  return escaped;
}

std::string synopsis_of(const Parameter& positional) {
  switch (positional.count) {
    case Parameter::Count::optional:
      return fmt::format("[{}]", positional.name);
    case Parameter::Count::required:
      return positional.name;
    case Parameter::Count::one_or_more:
      return positional.name + "...";
  }
  __builtin_unreachable();
}

std::string manual_section(const Command& command) {
  std::string usage = "argand " + command.name;
  std::string options;
  for (const Parameter& option : command.parameters) {
    const std::string name = option.short_name.empty() ? option.name : option.short_name + ", " + option.name;
    options +=
        fmt::format(".TP\n\\fB{}\\fR \\fI{}\\fR\n{}\n", roff(name), roff(option.value), roff(option.help));
    if (option.is_positional()) usage += " " + synopsis_of(option);
  }
  return fmt::format(".SS {}\n{}.\n{}", roff(usage), roff(command.summary), options);
}

/// The branches of the completion function's `case`, whose word is "SUBCOMMAND PREVIOUS-WORD".
std::string completion_cases(const Command& command) {
  std::string cases;
  std::string names = "--help";
  for (const Parameter& option : command.parameters) {
    if (option.is_positional()) continue;
    names.append(" ").append(option.name);
    // The choices that the help spells out as the value.
    if (option.value.find('|') == std::string::npos) continue;
    cases +=
        fmt::format("    '{} {}') words='{}' ;;\n", command.name, option.name, joined(option.choices, " "));
  }
  return cases + fmt::format("    '{} '*) [[ $word != -* ]] || words='{}' ;;\n", command.name, names);
}

}  // namespace

std::string manual_page(std::span<const Command> commands, std::string_view version,
                        std::string_view description) {
  std::string sections;
  for (const Command& command : commands) sections += manual_section(command);
  return fmt::format(R"(.\" -*- coding: UTF-8 -*-
.TH ARGAND 1 "" "argand {}"
.ad l
.SH NAME
argand \- {}
.SH SYNOPSIS
\fBargand\fR \fISUBCOMMAND\fR [\fIARGUMENT\fR]... [\fIOPTION\fR]...
.SH DESCRIPTION
The output's extension picks its format. Results go to standard output, and progress and errors to standard error.
.SH SUBCOMMANDS
{}.SH ENVIRONMENT
.TP
.B ARGAND_DEVICE
The default of \fB\-\-device\fR. \fBargand devices\fR lists the names.
.SH EXIT STATUS
0 done, 1 failed, 2 wrong usage, 130 interrupted.
)",
                     version, description, sections);
}

std::string bash_completion(std::span<const Command> commands) {
  std::string names;
  std::string cases;
  for (const Command& command : commands) {
    names.append(command.name).append(" ");
    cases += completion_cases(command);
  }
  return fmt::format(
      R"(# Completes argand's subcommands, options and choices in bash, and otherwise file names.
_argand() {{
  local word=${{COMP_WORDS[COMP_CWORD]}} words=
  ((COMP_CWORD > 1)) || words='{}--help --version'
  [[ $words ]] || case "${{COMP_WORDS[1]}} ${{COMP_WORDS[COMP_CWORD - 1]}}" in
    *' {}') words='auto {}' ;;
{}  esac
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}}
complete -o default -F _argand argand
)",
      names, device_option.name, joined(device::device_names(), " "), cases);
}

}  // namespace argand::cli
