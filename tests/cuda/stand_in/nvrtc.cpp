// A stand-in for NVRTC 13.0, which compiles CUDA text with the host's C++ compiler.
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <string>

#include "image.hpp"

namespace {

enum Result { success = 0, invalid_option = 5, compilation_failed = 6 };

constexpr std::array targets{75, 80, 86, 89, 90, 100, 101, 120};

struct Program {
  std::string source;
  std::string log{};
  std::string cubin{};
  std::string ptx{};
};

std::atomic<int> compilations = 0;

std::string contents(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

/// The library; empty if the compiler refuses.
std::string compile_for_host(Program& program) {
  const std::filesystem::path folder =
      std::filesystem::temp_directory_path() /
      ("argand-nvrtc-" + std::to_string(getpid()) + "-" + std::to_string(++compilations));
  std::filesystem::create_directory(folder);
  std::ofstream(folder / "kernel.cpp") << program.source << "\nSTAND_IN_EXPORT(compute)\n";
  const std::string command = "cd '" + folder.string() +
                              "' && '" HOST_COMPILER
                              "' -std=c++17 -pipe -shared -fPIC -fvisibility=hidden -nodefaultlibs"
                              " -include '" STAND_IN_FOLDER
                              "/cuda_on_host.hpp' kernel.cpp -o kernel.so -lm -lc 2> log";
  std::string library = std::system(command.c_str()) == 0 ? contents(folder / "kernel.so") : "";
  program.log = contents(folder / "log");
  std::filesystem::remove_all(folder);
  return library;
}

Result size_of(const std::string& bytes, std::size_t* size) {
  *size = bytes.size();
  return success;
}

Result copy(const std::string& bytes, char* target) {
  std::copy(bytes.begin(), bytes.end(), target);
  return success;
}

}  // namespace

extern "C" {

/// Not NVRTC's: it tells the tests what the caches have saved.
int standInCompilations() { return compilations; }

const char* nvrtcGetErrorString(Result /*result*/) { return "an error of the stand-in"; }

Result nvrtcVersion(int* major, int* minor) {
  *major = 13;
  *minor = 0;
  return success;
}

Result nvrtcGetNumSupportedArchs(int* count) {
  *count = targets.size();
  return success;
}

Result nvrtcGetSupportedArchs(int* list) {
  std::copy(targets.begin(), targets.end(), list);
  return success;
}

Result nvrtcCreateProgram(Program** program, const char* source, const char* /*name*/, int /*header_count*/,
                          const char* const* /*headers*/, const char* const* /*header_names*/) {
  *program = new Program{source};
  return success;
}

Result nvrtcDestroyProgram(Program** program) {
  delete *program;
  *program = nullptr;
  return success;
}

Result nvrtcCompileProgram(Program* program, int count, const char* const* options) {
  stand_in::Image image{.target = 75, .is_ptx = true, .version = 13000};  // NVRTC's defaults.
  for (int i = 0; i < count; ++i) {
    if (std::sscanf(options[i], "--gpu-architecture=sm_%d", &image.target) == 1) image.is_ptx = false;
    std::sscanf(options[i], "--gpu-architecture=compute_%d", &image.target);
  }
  if (std::count(targets.begin(), targets.end(), image.target) == 0) return invalid_option;
  if (program->source.find("#include") != std::string::npos) {
    program->log = "NVRTC has no headers";
    return compilation_failed;
  }
  if (const std::size_t bounds = program->source.find("__launch_bounds__("); bounds != std::string::npos)
    std::sscanf(program->source.c_str() + bounds, "__launch_bounds__(%d", &image.max_threads);

  const std::string library = compile_for_host(*program);
  if (library.empty()) return compilation_failed;
  image.library_bytes = library.size();
  const auto with_header = [&] {
    return std::string(reinterpret_cast<const char*>(&image), sizeof image) + library;
  };
  if (!image.is_ptx) program->cubin = with_header();
  image.is_ptx = true;
  program->ptx = with_header();
  return success;
}

Result nvrtcGetProgramLogSize(Program* program, std::size_t* size) {
  return size_of(program->log + '\0', size);
}
Result nvrtcGetProgramLog(Program* program, char* log) { return copy(program->log + '\0', log); }
Result nvrtcGetCUBINSize(Program* program, std::size_t* size) { return size_of(program->cubin, size); }
Result nvrtcGetCUBIN(Program* program, char* cubin) { return copy(program->cubin, cubin); }
Result nvrtcGetPTXSize(Program* program, std::size_t* size) { return size_of(program->ptx, size); }
Result nvrtcGetPTX(Program* program, char* ptx) { return copy(program->ptx, ptx); }

}  // extern "C"
