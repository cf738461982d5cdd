// Files as the readers and writers need them. Errors give the cause alone; the caller adds the file's name.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "base/os/file.hpp"

namespace argand {

using Bytes = std::span<const std::uint8_t>;

/// The contents of a file, or of standard input for "-". A regular file is mapped, so only what is used is
/// read.
class InputFile {
 public:
  /// Throws `Error` past `most_bytes`, and for a stream or a device that does not end.
  explicit InputFile(const std::string& path, std::size_t most_bytes = SIZE_MAX);
  InputFile(const InputFile&) = delete;
  InputFile& operator=(const InputFile&) = delete;
  ~InputFile();

  [[nodiscard]] Bytes bytes() const { return mapped_.empty() ? Bytes(streamed_) : mapped_; }

  /// False for a pipe or a device, which cannot be opened again.
  [[nodiscard]] bool is_mapped() const { return !mapped_.empty(); }

  /// Lets go of the memory of what has been read so far. The bytes stay valid, and are read again if needed.
  void release_pages() const;

 private:
  Bytes mapped_;
  std::vector<std::uint8_t> streamed_;
};

/// A file that appears whole or not at all: it is written without a name, or where the file system has no
/// such files under a temporary one, and `commit` renames it. A file that it replaces keeps its permissions
/// and the symbolic links to it. A pipe or a device is written directly.
class OutputFile {
 public:
  explicit OutputFile(const std::string& path);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  void write(Bytes bytes) { file_.write(bytes); }
  void commit();

  /// Whether it is a pipe or a device, in which a writer cannot go back.
  [[nodiscard]] bool is_stream() const { return path_.empty(); }

  /// For a library that writes and seeks by itself.
  [[nodiscard]] int descriptor() const { return file_.descriptor(); }

 private:
  std::string path_;
  std::string temporary_;  // Empty for a pipe or a device, and after `commit`.
  bool is_nameless_ = false;
  os::File file_;
};

/// Makes Ctrl-C, a hang-up or a request to terminate remove the temporary files of every `OutputFile`, and
/// end the process with status 128 plus the signal's number. For programs only: a library leaves signals to
/// its host.
void exit_cleanly_on_interrupt();

}  // namespace argand
