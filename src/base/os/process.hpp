// This process: its program, its terminal, its signals and its threads.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace argand::os {

/// The path of the program of that name in the running program's folder, if there is one.
std::optional<std::string> sibling_program(const std::string& name);

/// Replaces this process. It only ever comes back by throwing `Error`.
[[noreturn]] void become_program(const std::string& path, std::vector<std::string> arguments);

/// Makes the standard streams carry bytes unchanged, and a terminal show them as UTF-8 with its escapes.
void prepare_standard_streams();

bool standard_error_is_terminal();

/// Makes Ctrl-C, a hang-up, a closed pipe or a request to terminate call `clean_up`, and end the process with
/// status 128 plus the signal's number. `clean_up` may run at any moment, so it must neither lock nor
/// allocate. A write past the user's limit on file sizes fails from now on like any other.
void on_interrupt(void (*clean_up)());

/// Starts a thread that nobody joins, and that leaves all signals to the program's own threads. Throws
/// `std::system_error` if the system refuses.
void start_background_thread(std::function<void()> work);

/// Has `forget` called in each forked child, where only the forking thread lives on.
void in_forked_children(void (*forget)());

}  // namespace argand::os
