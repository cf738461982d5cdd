#include "base/os/process.hpp"

#include <pthread.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <thread>

#include "base/error.hpp"

namespace argand::os {
namespace {

std::atomic<void (*)()> interrupt_clean_up{nullptr};

void clean_up_and_exit(int signal_number) {
  interrupt_clean_up.load()();
  _exit(128 + signal_number);
}

/// While it lives, this thread takes no signals, and nor do the threads that it starts.
class BlockedSignals {
 public:
  BlockedSignals() {
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &previous_);
  }
  BlockedSignals(const BlockedSignals&) = delete;
  BlockedSignals& operator=(const BlockedSignals&) = delete;
  ~BlockedSignals() { pthread_sigmask(SIG_SETMASK, &previous_, nullptr); }

 private:
  sigset_t previous_{};
};

}  // namespace

void become_program(const std::string& path, std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), path);
  std::vector<char*> pointers;
  for (std::string& argument : arguments) pointers.push_back(argument.data());
  pointers.push_back(nullptr);
  execv(path.c_str(), pointers.data());
  fail(ErrorCode::io, "cannot start '{}': {}", path, std::strerror(errno));
}

void prepare_standard_streams() {}

bool standard_error_is_terminal() { return isatty(STDERR_FILENO) == 1; }

void on_interrupt(void (*clean_up)()) {
  interrupt_clean_up.store(clean_up);
  for (const int signal_number : {SIGINT, SIGTERM, SIGHUP, SIGPIPE}) {
    // A signal that the parent ignores, as nohup does, stays ignored.
    if (std::signal(signal_number, clean_up_and_exit) == SIG_IGN) std::signal(signal_number, SIG_IGN);
  }
  std::signal(SIGXFSZ, SIG_IGN);
}

void start_background_thread(std::function<void()> work) {
  const BlockedSignals blocked;
  std::thread(std::move(work)).detach();
}

void in_forked_children(void (*forget)()) { pthread_atfork(nullptr, nullptr, forget); }

}  // namespace argand::os
