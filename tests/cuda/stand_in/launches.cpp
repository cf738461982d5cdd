// The stand-in driver's modules and launches.
#include <dlfcn.h>
#include <unistd.h>

#include <cstdint>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <memory>

#include "grid.hpp"
#include "image.hpp"
#include "machine.hpp"

namespace stand_in {
namespace {

/// It is its own one function.
struct Module {
  Context* context;
  std::shared_ptr<void> library;
  const KernelInterface* kernel;
  int max_threads;
  unsigned max_shared_bytes = 48 << 10;
};

std::list<Module>& modules() {
  static auto& loaded = *new std::list<Module>;  // Static plans are destroyed later than it would be.
  return loaded;
}

void* load_library(const char* bytes, std::size_t size) {
  static int count = 0;
  const std::filesystem::path path =
      std::filesystem::temp_directory_path() /
      ("argand-kernel-" + std::to_string(getpid()) + "-" + std::to_string(++count));
  std::ofstream(path, std::ios::binary).write(bytes, static_cast<std::streamsize>(size));
  void* library = dlopen(path.c_str(), RTLD_NOW);
  std::filesystem::remove(path);
  return library;
}

/// Each value has one argument's bytes.
Result run(const Module& function, std::vector<Address> values, unsigned blocks, unsigned threads,
           unsigned shared_bytes) {
  std::vector<void*> arguments;
  for (Address& value : values) {
    if (const unsigned alignment = function.kernel->parameters[arguments.size()].alignment; alignment != 0) {
      if (value % alignment != 0) return misaligned_address;
      value = reinterpret_cast<Address>(Machine::get().resolve(*function.context, value, 1));
      if (value == 0) return illegal_address;
    }
    arguments.push_back(&value);
  }
  return run_grid(*function.kernel, arguments.data(), blocks, threads, shared_bytes) ? success
                                                                                     : illegal_address;
}

}  // namespace

extern "C" {

Result cuModuleLoadData(Module** loaded, const char* bytes) {
  return in_context([&](Context& context) {
    Image image;
    if (std::strncmp(bytes, reinterpret_cast<const char*>(&image.magic), sizeof image.magic) != 0)
      return invalid_image;
    std::memcpy(&image, bytes, sizeof image);
    if (image.target > context.capability) return no_binary_for_gpu;
    if (!image.is_ptx && image.target / 10 != context.capability / 10) return no_binary_for_gpu;
    if (image.is_ptx && image.version > driver_version) return unsupported_ptx_version;
    void* library = load_library(bytes + sizeof image, image.library_bytes);
    if (library == nullptr) return invalid_image;

    // A kernel that does not bound its threads may take 255 registers for each.
    *loaded = &modules().emplace_back(
        Module{&context, std::shared_ptr<void>(library, dlclose),
               static_cast<const KernelInterface*>(dlsym(library, "kernel_interface")),
               image.max_threads > 0 ? std::min(image.max_threads, 1024) : 256});
    return success;
  });
}

Result cuModuleUnload(Module* loaded) {
  return in_context([&](Context& context) {
    if (loaded->context != &context) return invalid_handle;
    modules().remove_if([&](const Module& one) { return &one == loaded; });
    return success;
  });
}

Result cuModuleGetFunction(Module** function, Module* loaded, const char* name) {
  *function = loaded;
  return in_context(
      [&](Context& /*context*/) { return std::strcmp(name, "compute") == 0 ? success : not_found; });
}

Result cuFuncGetAttribute(int* value, int attribute, Module* function) {
  *value = function->max_threads;
  return in_context([&](Context& /*context*/) { return attribute == 0 ? success : invalid_value; });
}

Result cuFuncSetAttribute(Module* function, int attribute, int value) {
  return in_context([&](Context& context) {
    if (attribute != 8 || value > context.shared_bytes) return invalid_value;
    function->max_shared_bytes = value;
    return success;
  });
}

/// It runs one dimension only, which is all that argand uses.
Result cuLaunchKernel(Module* function, unsigned blocks, unsigned blocks_y, unsigned blocks_z,
                      unsigned threads, unsigned threads_y, unsigned threads_z, unsigned shared_bytes,
                      Stream* stream, void** arguments, void** extra) {
  return in_context([&](Context& context) {
    if (function->context != &context) return invalid_handle;
    if (blocks_y != 1 || blocks_z != 1 || threads_y != 1 || threads_z != 1 || extra != nullptr)
      return invalid_value;
    if (blocks == 0 || blocks > INT32_MAX || threads == 0 || threads > 1024) return invalid_value;
    if (shared_bytes > function->max_shared_bytes) return invalid_value;
    if (static_cast<int>(threads) > function->max_threads) return launch_out_of_resources;

    std::vector<Address> values(function->kernel->parameter_count);
    for (std::size_t i = 0; i < values.size(); ++i)
      std::memcpy(&values[i], arguments[i], function->kernel->parameters[i].bytes);
    return enqueue(stream, [=, library = std::weak_ptr(function->library)] {
      return library.expired() ? illegal_address : run(*function, values, blocks, threads, shared_bytes);
    });
  });
}

}  // extern "C"
}  // namespace stand_in
