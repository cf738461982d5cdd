#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "base/file.hpp"
#include "cli/shell/command.hpp"
#include "cli/shell/console.hpp"
#include "cli/shell/help_files.hpp"

namespace argand::cli {
namespace {

enum ExitStatus { done = 0, failed = 1, misused = 2 };

/// The option as CLI11 declares it.
std::string spelling(const Option& option) { return option.name == "--output" ? "-o,--output" : option.name; }

void declare(CLI::App& parser, const Option& option) {
  if (option.name.starts_with("--") && option.value.empty()) {
    parser.add_flag(option.name)->description(option.help)->disable_flag_override();
    return;
  }
  CLI::Option* declared =
      parser.add_option(spelling(option))->description(option.help)->type_name(option.value);
  declared->required(option.count != Option::Count::optional);
  if (option.count == Option::Count::one_or_more) {
    declared->expected(1, -1)->allow_extra_args();
  } else {
    declared->take_last();
  }
}

Arguments collect(const CLI::App& parser, const Command& command) {
  Arguments::Values values;
  for (const Option& option : command.options) {
    const CLI::Option& parsed = *parser.get_option(option.name);
    if (parsed.count() > 0) values[option.name] = parsed.results();
  }
  return Arguments(std::move(values));
}

void run(int argc, const char* const* argv) {
  std::vector commands{fft_command(),     spectrum_command(), spectrogram_command(), convolve_command(),
                       filter_command(),  info_command(),     julia_command(),       mandelbrot_command(),
                       render_command(),  pack_command(),     unpack_command(),      bits_command(),
                       formats_command(), shader_command(),   export_command(),      devices_command(),
                       doctor_command(),  bench_command(),    view_command(),        tour_command()};
  CLI::App parser(ARGAND_DESCRIPTION ".", "argand");
  parser.set_version_flag("--version", "argand " ARGAND_VERSION);
  parser.require_subcommand(0, 1);
  parser.get_formatter()->column_width(36);
  for (Command& command : commands) {
    if (command.reports) {
      command.options.push_back({"--json", "", "Print the result as one JSON object"});
      command.options.push_back({"--quiet", "", "Print no summary and no notes"});
    }
    CLI::App& subparser = *parser.add_subcommand(command.name, command.summary);
    for (const Option& option : command.options) declare(subparser, option);
  }
  // For the build, and so not in the help.
  const CLI::Option* manual = parser.add_flag("--manual-page")->group("");
  const CLI::Option* completion = parser.add_flag("--bash-completion")->group("");
  parser.footer("'argand SUBCOMMAND --help' lists its options.");

  try {
    parser.parse(argc, argv);
  } catch (const CLI::CallForHelp&) {
    return print(parser.help());
  } catch (const CLI::CallForVersion&) {
    return print(parser.version() + "\n");
  } catch (const CLI::ParseError& error) {
    const std::vector<CLI::App*> chosen = parser.get_subcommands();
    wrong_usage("{}; see 'argand {}--help'", error.what(), chosen.empty() ? "" : chosen[0]->get_name() + " ");
  }
  for (const Command& command : commands) {
    if (parser.got_subcommand(command.name))
      return command.run(collect(*parser.get_subcommand(command.name), command));
  }
  if (*manual) return print(manual_page(commands, ARGAND_VERSION, ARGAND_DESCRIPTION));
  if (*completion) return print(bash_completion(commands));
  wrong_usage("a subcommand is needed; see 'argand --help'");
}

}  // namespace
}  // namespace argand::cli

int main(int argc, char** argv) {
  using namespace argand::cli;
  argand::exit_cleanly_on_interrupt();
  try {
    run(argc, argv);
    return done;
  } catch (const argand::Error& error) {
    complain(error.what());
    return error.code() == argand::ErrorCode::invalid_argument ? misused : failed;
  } catch (const std::bad_alloc&) {
    complain("there is not enough memory");
  } catch (const std::exception& error) {
    complain(error.what());
  }
  return failed;
}
