#include "exported/passes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "kernel/print/compute_shader.hpp"
#include "kernel/print/glsl.hpp"
#include "kernel/print/standalone.hpp"

namespace argand::exported {
namespace {

using device::Launch;
using device::Slot;

static_assert(std::endian::native == std::endian::little, "numbers are written as they lie in memory");

std::string role_of(const device::Program& program, const Slot& slot) {
  if (slot.role == Slot::Role::argument) return &slot == program.slots.data() ? "input" : "output";
  return slot.role == Slot::Role::table ? "table" : "scratch";
}

/// NumPy's names, where it has one.
std::string type_name(const Slot& slot) {
  constexpr Named<const kernel::StorageType*> narrow[]{{"float16", &kernel::f16_storage},
                                                       {"bfloat16", &kernel::bf16_storage},
                                                       {"int16", &kernel::i16_storage},
                                                       {"uint8", &kernel::u8_storage}};
  const bool is_complex = device::is_complex(slot.type);
  if (slot.storage->bytes < 4)
    return fmt::format("{}{}", is_complex ? "complex-" : "", name_in(narrow, slot.storage));
  return fmt::format("{}{}", is_complex ? "complex" : "float", 8 * slot.storage->element_bytes(is_complex));
}

/// What a default WebGPU device allows.
constexpr Index largest_copied_texture = 8192;

template <class Number>
Json uniform(const std::string& name, std::string_view type, Number value) {
  return std::move(Json().add("name", name).add("type", type).add("value", value));
}

class Lister {
 public:
  Lister(const Target& target, const TargetPlan& plan, const std::map<std::string, double>& parameters)
      : target_(target), program_(plan.program), limits_(plan.limits), parameters_(parameters) {}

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
        .add("type", type_name(slot))
        .add("shape", slot.shape)
        .add("bytes", slot.binding().bytes());
    if (!limits_.compute) array.add("texture", texture_of(slot, limits_));
    if (limits_.compute && slot.role == Slot::Role::argument) add_copy(slot, array);
    if (slot.role != Slot::Role::table) return;
    const std::string name = fmt::format("table-{}.bin", ++table_count_);
    list_.files[name] = file_of(std::span(slot.contents));
    array.add("file", name);
  }

  static kernel::TexelCopy texels_of(const Slot& slot, const device::Limits& limits) {
    const bool is_complex = device::is_complex(slot.type);
    const kernel::Grid grid = texture_grid(limits, slot);
    return {
        .width = grid.width * kernel::texels_per_element(is_complex, limits.packed) / grid.elements_in_texel,
        .height = grid.height,
        .channels = grid.elements_in_texel * (is_complex ? 2 : 1),
        .floats = slot.binding().bytes() / 4,
        .is_to_texture = false};
  }

  Json texture_of(const Slot& slot, const device::Limits& limits) {
    const kernel::TexelCopy texels = texels_of(slot, limits);
    if (!limits_.compute) largest_ = std::max({largest_, texels.width, texels.height});
    const std::string format = limits.packed ? "RGBA8" : std::string("RGBA", texels.channels) + "32F";
    return std::move(Json().add("format", format).add("width", texels.width).add("height", texels.height));
  }

  /// The shader between the input or the output and a texture, where one could hold it.
  void add_copy(const Slot& slot, Json& array) {
    const device::Limits textures{
        .name = "", .dialect = kernel::Dialect::es300, .max_texture_size = largest_copied_texture};
    if (slot.storage != &kernel::f32_storage || !fits_texture(textures, slot)) return;
    kernel::TexelCopy copy = texels_of(slot, textures);
    copy.is_to_texture = &slot != program_.slots.data();
    const std::string name =
        fmt::format("{}-texture.{}", copy.is_to_texture ? "to" : "from", target_.extension);
    list_.files[name] = print_copy_shader(copy, target_.standalone.value_or(pack::ShaderLanguage::glsl));
    const Shape groups{divide_up(copy.width, kernel::copy_group_side),
                       divide_up(copy.height, kernel::copy_group_side)};
    array.add("texture", texture_of(slot, textures).add("shader", name).add("groups", groups));
  }

  void add_draw(const Launch& launch) {
    std::vector<Json> samplers;
    for (const Index input : launch.inputs) {
      const std::string name = fmt::format("input{}", samplers.size());
      samplers.emplace_back().add("name", name).add("array", input);
    }
    list_.passes.emplace_back()
        .add("shader", shader_file(fragment_shader(program_, launch, limits_)))
        .add("samplers", samplers)
        .add("uniforms", uniforms_of(launch.kernel))
        .add("target", Index{launch.outputs.at(0)});
  }

  /// Every array is a storage buffer. More groups than one dispatch is sure to take become several passes.
  void add_dispatches(const Launch& launch) {
    check_kernel(limits_, launch.kernel);
    const Index groups = launch.kernel.groups.count;
    for (Index first = 0; first < groups; first += limits_.compute->max_groups) {
      Json& pass = list_.passes.emplace_back();
      target_.standalone ? describe_standalone(launch, first, pass) : describe_opengl(launch, first, pass);
      pass.add("groups", std::min(groups - first, limits_.compute->max_groups));
    }
  }

  void describe_opengl(const Launch& launch, Index first_group, Json& pass) {
    std::vector<Json> uniforms = uniforms_of(launch.kernel);
    uniforms.push_back(uniform("first_group", "int", first_group));
    pass.add("shader", shader_file(print_compute_shader(launch.kernel, {limits_.dialect})))
        .add("buffers", buffers_of(launch))
        .add("uniforms", uniforms);
  }

  void describe_standalone(const Launch& launch, Index first_group, Json& pass) {
    std::vector<int> bound;
    std::vector<kernel::Window> windows;
    for (const std::vector<int>* slots : {&launch.inputs, &launch.outputs}) {
      for (const int slot : *slots) {
        const auto point = std::ranges::find(bound, slot) - bound.begin();
        if (point == std::ssize(bound)) bound.push_back(slot);
        windows.push_back({static_cast<int>(point), launch.offset(windows.size())});
      }
    }
    std::vector<Json> buffers;
    for (const int slot : bound) {
      const Index point = std::ssize(buffers);
      buffers.emplace_back()
          .add("binding", point)
          .add("array", slot)
          .add("writes", std::ranges::count(launch.outputs, slot) > 0);
      largest_ = std::max(largest_, program_.slots[slot].binding().bytes());
    }
    std::vector<double> values;
    for (const kernel::Parameter& parameter : launch.kernel.parameters)
      values.push_back(parameters_.at(parameter.name));
    pass.add("shader", shader_file(print_standalone_shader(
                           launch.kernel, {*target_.standalone, windows, values, first_group})))
        .add("buffers", buffers);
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
  std::string shader_file(const std::string& text) {
    const auto [known, is_new] = shader_names_.try_emplace(
        text, fmt::format("shader-{}.{}", shader_names_.size() + 1, target_.extension));
    if (is_new) list_.files[known->second] = text;
    return known->second;
  }

  const Target& target_;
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

PassList list_passes(const Target& target, const TargetPlan& plan,
                     const std::map<std::string, double>& parameters) {
  return Lister(target, plan, parameters).list();
}

}  // namespace argand::exported
