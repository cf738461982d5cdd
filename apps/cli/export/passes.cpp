#include "cli/export/passes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "kernel/print/compute_shader.hpp"
#include "kernel/print/glsl.hpp"

namespace argand::cli {
namespace {

using device::Launch;
using device::Slot;

static_assert(std::endian::native == std::endian::little, "numbers are written as they lie in memory");

std::string role_of(const device::Program& program, const Slot& slot) {
  if (slot.role == Slot::Role::argument) return &slot == program.slots.data() ? "input" : "output";
  return slot.role == Slot::Role::table ? "table" : "scratch";
}

std::string name_of(device::ElementType type) {
  return fmt::format("{}{}", device::is_complex(type) ? "complex" : "float", 8 * device::element_bytes(type));
}

template <class Number>
Json uniform(const std::string& name, std::string_view type, Number value) {
  return std::move(Json().add("name", name).add("type", type).add("value", value));
}

class Lister {
 public:
  Lister(const device::Program& program, const device::Limits& limits,
         const std::map<std::string, double>& parameters)
      : program_(program), limits_(limits), parameters_(parameters) {}

  PassList list() && {
    for (const Slot& slot : program_.slots) add_array(slot);
    for (const Launch& launch : program_.launches)
      limits_.compute ? add_dispatches(launch) : add_draw(launch);
    if (limits_.compute) {
      list_.needs.add("storage_block_bytes", largest_);
    } else {
      list_.needs.add("texture_size", largest_);
      list_.files[vertex_shader_file] = print_vertex_shader(limits_.dialect);
    }
    return std::move(list_);
  }

 private:
  void add_array(const Slot& slot) {
    Json& array = list_.arrays.emplace_back();
    array.add("role", role_of(program_, slot))
        .add("type", name_of(slot.type))
        .add("shape", slot.shape)
        .add("bytes", slot.binding().bytes());
    if (!limits_.compute) array.add("texture", texture_of(slot));
    if (slot.role != Slot::Role::table) return;
    const std::string name = fmt::format("table-{}.bin", ++table_count_);
    list_.files[name] = file_of(std::span(slot.contents));
    array.add("file", name);
  }

  Json texture_of(const Slot& slot) {
    const bool is_complex = device::is_complex(slot.type);
    const kernel::Grid grid = texture_grid(limits_, slot.type, slot.shape);
    const Index width = grid.width * kernel::texels_per_element(is_complex, limits_.packed);
    largest_ = std::max({largest_, width, grid.height});
    const std::string format = limits_.packed ? "RGBA8" : is_complex ? "RG32F" : "R32F";
    return std::move(Json().add("format", format).add("width", width).add("height", grid.height));
  }

  void add_draw(const Launch& launch) {
    std::vector<Json> samplers;
    for (const Index input : launch.inputs) {
      const std::string name = fmt::format("input{}", samplers.size());
      samplers.emplace_back().add("name", name).add("array", input);
    }
    list_.passes.emplace_back()
        .add("shader", shader_file(fragment_shader(program_, launch, limits_), "frag"))
        .add("samplers", samplers)
        .add("uniforms", uniforms_of(launch.kernel))
        .add("target", Index{launch.outputs.at(0)});
  }

  /// Every array is a storage buffer. More groups than one dispatch is sure to take become several passes.
  void add_dispatches(const Launch& launch) {
    check_kernel(limits_, launch.kernel);
    const std::string shader = shader_file(print_compute_shader(launch.kernel, {limits_.dialect}), "comp");
    const Index groups = launch.kernel.groups.count;
    for (Index first = 0; first < groups; first += limits_.compute->max_groups) {
      std::vector<Json> uniforms = uniforms_of(launch.kernel);
      uniforms.push_back(uniform("first_group", "int", first));
      list_.passes.emplace_back()
          .add("shader", shader)
          .add("buffers", buffers_of(launch))
          .add("uniforms", uniforms)
          .add("groups", std::min(groups - first, limits_.compute->max_groups));
    }
  }

  std::vector<Json> buffers_of(const Launch& launch) {
    std::vector<Json> buffers;
    const auto add = [&](const std::vector<int>& slots, const std::vector<kernel::Binding>& bindings) {
      for (std::size_t i = 0; i < slots.size(); ++i) {
        const Index point = std::ssize(buffers);
        buffers.emplace_back()
            .add("binding", point)
            .add("array", Index{slots[i]})
            .add("offset", launch.offset(point))
            .add("bytes", bindings[i].bytes());
        largest_ = std::max(largest_, bindings[i].bytes());
      }
    };
    add(launch.inputs, launch.kernel.inputs);
    add(launch.outputs, launch.kernel.outputs);
    return buffers;
  }

  [[nodiscard]] std::vector<Json> uniforms_of(const kernel::Kernel& kernel) const {
    std::vector<Json> uniforms;
    for (const auto& [name, type] : kernel.parameters) {
      uniforms.push_back(uniform(fmt::format("parameter{}", uniforms.size()),
                                 kernel::Glsl(limits_.dialect).type(type), parameters_.at(name)));
    }
    return uniforms;
  }

  /// Passes with the same text share a file.
  std::string shader_file(const std::string& text, std::string_view extension) {
    const auto [known, is_new] =
        shader_names_.try_emplace(text, fmt::format("shader-{}.{}", shader_names_.size() + 1, extension));
    if (is_new) list_.files[known->second] = text;
    return known->second;
  }

  const device::Program& program_;
  const device::Limits& limits_;
  const std::map<std::string, double>& parameters_;
  PassList list_;
  std::map<std::string, std::string> shader_names_;
  int table_count_ = 0;
  /// The longest side of a texture, or the most bytes in one binding.
  Index largest_ = 0;
};

}  // namespace

PassList list_passes(const device::Program& program, const device::Limits& limits,
                     const std::map<std::string, double>& parameters) {
  return Lister(program, limits, parameters).list();
}

}  // namespace argand::cli
