// The functions are printed as GLSL and respelled. Only what reaches outside them is written for each
// language.
#include "kernel/print/standalone.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "kernel/print/glsl.hpp"

namespace argand::kernel {
namespace {

/// What a buffer is declared to hold. Pairs of floats are moved whole where every array in it has them.
enum class Unit { word, pair, atomic_word };

/// One language's way to the GPU. In a call on a buffer, {0} is its number, {1} an index and {2} a value.
struct Interface {
  std::string_view preamble;
  /// By `Unit`.
  std::array<std::string_view, 3> units;
  /// By whether it is written. {1} is the unit.
  std::array<std::string_view, 2> buffer;
  /// By whether the unit is a pair.
  std::array<std::string_view, 2> load;
  std::array<std::string_view, 2> store;
  /// {3} is And or Or.
  std::string_view atomic;
  /// {0} is the type, and {1} the size.
  std::string_view tile;
  std::string_view barrier;
  /// {0} and {1} are the size of a group, and {2} the arguments of `run`.
  std::string_view entry;
  std::string_view thread_and_group;
  std::string_view texel;
  /// By whether it is written. {0} is the format.
  std::array<std::string_view, 2> texture;
  std::array<std::string_view, 2> texture_access;
  std::string_view format_suffix;
};

constexpr Interface glsl_interface{
    .preamble = "#version 430\n",
    .units = {"uint", "vec2", "uint"},
    .buffer = {"layout(std430, binding = {0}) readonly buffer Buffer{0} {{ {1} buffer{0}[]; }};\n",
               "layout(std430, binding = {0}) buffer Buffer{0} {{ {1} buffer{0}[]; }};\n"},
    .load = {"buffer{0}[{1}]", "buffer{0}[{1}]"},
    .store = {"buffer{0}[{1}] = {2};", "buffer{0}[{1}] = {2};"},
    .atomic = "atomic{3}(buffer{0}[{1}], {2});",
    .tile = "shared {0} tile[{1}];\n",
    .barrier = "memoryBarrierShared(); barrier();",
    .entry = "layout(local_size_x = {0}, local_size_y = {1}) in;\nvoid main() {{ run({2}); }}\n",
    .thread_and_group = "int(gl_LocalInvocationID.x), int(gl_WorkGroupID.x)",
    .texel = "ivec2(gl_GlobalInvocationID.xy)",
    .texture = {"layout(binding = 0) uniform sampler2D texels;\n",
                "layout(binding = 0, {0}) writeonly uniform image2D texels;\n"},
    .texture_access = {"texelFetch(texels, place, 0)", "imageStore(texels, place, texel);"},
    .format_suffix = "32f"};

constexpr Interface hlsl_interface{
    .preamble = "#pragma kernel main\n",
    .units = {},
    .buffer = {"ByteAddressBuffer buffer{0} : register(t{0});\n",
               "RWByteAddressBuffer buffer{0} : register(u{0});\n"},
    .load = {"buffer{0}.Load(4 * ({1}))", "asfloat(buffer{0}.Load2(8 * ({1})))"},
    .store = {"buffer{0}.Store(4 * ({1}), {2});", "buffer{0}.Store2(8 * ({1}), asuint({2}));"},
    .atomic = "buffer{0}.Interlocked{3}(4 * ({1}), {2});",
    .tile = "groupshared {0} tile[{1}];\n",
    .barrier = "GroupMemoryBarrierWithGroupSync();",
    .entry =
        "[numthreads({0}, {1}, 1)]\n"
        "void main(uint3 thread : SV_GroupThreadID, uint3 group : SV_GroupID, uint3 place : "
        "SV_DispatchThreadID) {{\n"
        "  run({2});\n}}\n",
    .thread_and_group = "int(thread.x), int(group.x)",
    .texel = "int2(place.xy)",
    .texture = {"Texture2D<float4> texels : register(t0);\n", "RWTexture2D<float4> texels : register(u0);\n"},
    .texture_access = {"texels.Load(int3(place, 0))", "texels[place] = texel;"},
    .format_suffix = ""};

constexpr Interface wgsl_interface{
    .preamble = "",
    .units = {"u32", "vec2f", "atomic<u32>"},
    .buffer = {"@group(0) @binding({0}) var<storage, read> buffer{0}: array<{1}>;\n",
               "@group(0) @binding({0}) var<storage, read_write> buffer{0}: array<{1}>;\n"},
    .load = glsl_interface.load,
    .store = glsl_interface.store,
    .atomic = "atomic{3}(&buffer{0}[{1}], {2});",
    .tile = "var<workgroup> tile: array<{0}, {1}>;\n",
    .barrier = "workgroupBarrier();",
    .entry =
        "@compute @workgroup_size({0}, {1})\n"
        "fn main(@builtin(local_invocation_id) thread: vec3u, @builtin(workgroup_id) group: vec3u,\n"
        "        @builtin(global_invocation_id) place: vec3u) {{\n"
        "  run({2});\n}}\n",
    .thread_and_group = "i32(thread.x), i32(group.x)",
    .texel = "vec2i(place.xy)",
    .texture = {"@group(0) @binding(0) var texels: texture_2d<f32>;\n",
                "@group(0) @binding(0) var texels: texture_storage_2d<{0}, write>;\n"},
    .texture_access = {"textureLoad(texels, place, 0)", "textureStore(texels, place, texel);"},
    .format_suffix = "32float"};

const Interface& interface_of(ShaderLanguage language) {
  if (language == ShaderLanguage::glsl) return glsl_interface;
  return language == ShaderLanguage::hlsl ? hlsl_interface : wgsl_interface;
}

template <class... Arguments>
std::string spelled(std::string_view pattern, const Arguments&... arguments) {
  return fmt::vformat(pattern, fmt::make_format_args(arguments...));
}

constexpr std::string_view halves_in_hlsl =
    "float2 unpackHalf2x16(uint word) { return f16tof32(uint2(word, word >> 16)); }\n";

class StandalonePrinter final : public Glsl {
 public:
  StandalonePrinter(const Kernel& kernel, const StandaloneTarget& target)
      : Glsl(Dialect::glsl430), kernel_(kernel), target_(target), interface_(interface_of(target.language)) {
    for (std::size_t place = 0; place < target.windows.size(); ++place) add_array(place);
  }

  [[nodiscard]] std::string print() const {
    std::string functions = storage_definitions(kernel_);
    for (std::size_t place = 0; place < target_.windows.size(); ++place) functions += accessors(place);
    functions += fmt::format("\nvoid run(int thread, int number) {{\n  const int group = number + {};\n",
                             target_.first_group);
    for (std::size_t i = 0; i < kernel_.parameters.size(); ++i) {
      const auto& [name, of] = kernel_.parameters[i];
      functions += fmt::format("  {}  {}",
                               define(of, fmt::format("parameter{}", i), literal(of, target_.parameters[i])),
                               comment(name));
    }
    functions += print_statements(kernel_, *this) + "}\n\n";
    return fmt::format("{}{}{}\n{}{}", interface_.preamble, comment(kernel_.name), declarations(),
                       respell(functions, target_.language),
                       spelled(interface_.entry, kernel_.groups.threads, 1, interface_.thread_and_group));
  }

  [[nodiscard]] std::string load(const Address& address) const override {
    return address.space == Space::shared ? Glsl::load(address)
                                          : fmt::format("load_{}({})", address.name, address.index);
  }

  [[nodiscard]] std::string store(const Address& address, std::string_view value) const override {
    if (address.space == Space::shared) return Glsl::store(address, value);
    return fmt::format("store_{}({}, {});", address.name, address.index, value);
  }

  [[nodiscard]] std::string define(Type of, std::string_view name, std::string_view value) const override {
    return "const " + Glsl::define(of, name, value);
  }

  [[nodiscard]] std::string variable(Type of, std::string_view name,
                                     std::string_view initial) const override {
    return Glsl::define(of, name, initial);
  }

  [[nodiscard]] std::string define_if(Type of, std::string_view name, std::string_view condition,
                                      std::string_view yes, std::string_view no) const override {
    return fmt::format("{} if ({}) {}", variable(of, name, no), condition, assign(name, yes));
  }

  [[nodiscard]] std::string barrier() const override { return std::string(interface_.barrier); }

 private:
  struct Buffer {
    Unit unit = Unit::pair;
    bool is_written = false;
  };

  [[nodiscard]] bool is_output(std::size_t place) const { return place >= kernel_.inputs.size(); }

  [[nodiscard]] const Binding& array_at(std::size_t place) const {
    return is_output(place) ? kernel_.outputs[place - kernel_.inputs.size()] : kernel_.inputs[place];
  }

  void add_array(std::size_t place) {
    const auto [number, first_byte] = target_.windows[place];
    const Binding& array = array_at(place);
    buffers_.resize(std::max<std::size_t>(buffers_.size(), number + 1));
    Buffer& buffer = buffers_[number];
    buffer.is_written |= is_output(place);
    if (is_output(place) && array.element_bytes() < 4) {
      buffer.unit = Unit::atomic_word;
    } else if (buffer.unit == Unit::pair && (array.element_bytes() != 8 || first_byte % 8 != 0)) {
      buffer.unit = Unit::word;
    }
  }

  [[nodiscard]] std::string declarations() const {
    std::string text;
    for (std::size_t number = 0; number < buffers_.size(); ++number) {
      const auto [unit, is_written] = buffers_[number];
      text += spelled(interface_.buffer[is_written], number, interface_.units[static_cast<int>(unit)]);
    }
    if (kernel_.shared.size > 0)
      text += spelled(interface_.tile, respell(type(kernel_.shared.element()), target_.language),
                      kernel_.shared.size);
    if (target_.language == ShaderLanguage::hlsl &&
        std::ranges::count(kernel_.storage_types(), &f16_storage) > 0)
      text += halves_in_hlsl;
    return text;
  }

  /// The functions that load an input's elements, or store an output's.
  [[nodiscard]] std::string accessors(std::size_t place) const {
    const Binding& array = array_at(place);
    const auto [number, first_byte] = target_.windows[place];
    const Access access{array, number, first_byte / 4, buffers_[number].unit == Unit::pair};
    const std::string_view element = type(array.element());
    if (!is_output(place)) {
      return fmt::format("{}{} load_input{}(int index) {{ return {}; }}\n", comment(array.name), element,
                         place, loading(access));
    }
    return fmt::format("{}void store_output{}(int index, {} value) {{ {} }}\n", comment(array.name),
                       place - kernel_.inputs.size(), element, storing(access));
  }

  /// How the element `index` of an array is reached.
  struct Access {
    /// The number of the pair or the word that holds it, or its real part.
    [[nodiscard]] std::string unit(Index further = 0) const {
      if (is_pair) return fmt::format("index + {}", first_word / 2);
      const Index bytes = array.element_bytes();
      return fmt::format("index {} {} + {}", bytes < 4 ? '/' : '*', bytes < 4 ? 4 / bytes : bytes / 4,
                         first_word + further);
    }
    /// The bits below it in its word.
    [[nodiscard]] std::string shift() const {
      return fmt::format("uint((index & {}) * {})", 4 / array.element_bytes() - 1, 8 * array.element_bytes());
    }

    const Binding& array;
    int buffer;
    Index first_word;
    bool is_pair;
  };

  [[nodiscard]] std::string loading(const Access& access) const {
    const auto unit = [&](Index further) {
      return spelled(interface_.load[access.is_pair], access.buffer, access.unit(further));
    };
    const StorageType& storage = *access.array.storage;
    if (access.is_pair) return unit(0);
    if (storage.number == Type::integer) return fmt::format("int({})", unit(0));
    if (storage.bytes < 4)
      return fmt::format("from_{}({} >> {}){}", storage.name, unit(0), access.shift(),
                         access.array.is_complex ? "" : ".x");
    const auto number = [&](Index further) { return fmt::format("uintBitsToFloat({})", unit(further)); };
    return access.array.is_complex ? pair(Type::pair, number(0), number(1)) : number(0);
  }

  [[nodiscard]] std::string storing(const Access& access) const {
    const auto unit = [&](Index further, const std::string& value) {
      return spelled(interface_.store[access.is_pair], access.buffer, access.unit(further), value);
    };
    const StorageType& storage = *access.array.storage;
    const auto bits = [&](std::string_view number) {
      if (storage.bytes < 4) return fmt::format("to_{}({})", storage.name, number);
      return fmt::format("{}({})", storage.number == Type::integer ? "uint" : "floatBitsToUint", number);
    };
    if (access.is_pair) return unit(0, "value");
    if (access.array.element_bytes() == 8) return unit(0, bits("value.x")) + " " + unit(1, bits("value.y"));
    if (access.array.is_complex) return unit(0, fmt::format("pair_to_{}(value)", storage.name));
    if (storage.bytes == 4) return unit(0, bits("value"));
    // Another thread may write the other half of the word.
    const auto atomic = [&](std::string_view function, const std::string& value) {
      return spelled(interface_.atomic, access.buffer, access.unit(), value, function);
    };
    return atomic("And", "0xffff0000u >> " + access.shift()) + " " +
           atomic("Or", bits("value") + " << " + access.shift());
  }

  const Kernel& kernel_;
  const StandaloneTarget& target_;
  const Interface& interface_;
  std::vector<Buffer> buffers_;
};

}  // namespace

std::string print_standalone_shader(const Kernel& kernel, const StandaloneTarget& target) {
  if (kernel.uses_f64()) fail(ErrorCode::unsupported, "the kernel '{}' needs f64", kernel.name);
  return StandalonePrinter(kernel, target).print();
}

std::string print_copy_shader(const TexelCopy& copy, ShaderLanguage language) {
  const Interface& interface = interface_of(language);
  std::string body = copy.is_to_texture
                         ? "  vec4 texel = vec4(0.0, 0.0, 0.0, 1.0);\n"
                         : fmt::format("  const vec4 texel = {};\n", interface.texture_access[0]);
  for (Index channel = 0; channel < copy.channels; ++channel) {
    const std::string word = fmt::format("first + {}", channel);
    const std::string part = fmt::format("texel.{}", "rgba"[channel]);
    body +=
        copy.is_to_texture
            ? fmt::format("  {} = uintBitsToFloat({});\n", part, spelled(interface.load[0], 1, word))
            : fmt::format("  {}\n", spelled(interface.store[0], 1, word, "floatBitsToUint(" + part + ")"));
  }
  if (copy.is_to_texture) body += fmt::format("  {}\n", interface.texture_access[1]);
  const std::string run = fmt::format(
      "void run(ivec2 place) {{\n"
      "  const int first = (place.y * {0} + place.x) * {1};\n"
      "  if (place.x >= {0} || first >= {2}) return;\n{3}}}\n",
      copy.width, copy.channels, copy.floats, body);
  const std::string format = std::string("rgba", copy.channels).append(interface.format_suffix);
  return fmt::format("{}// Copies {} a texture of {} x {} texels.\n{}{}\n{}\n{}", interface.preamble,
                     copy.is_to_texture ? "to" : "from", copy.width, copy.height,
                     spelled(interface.texture[copy.is_to_texture], format),
                     spelled(interface.buffer[!copy.is_to_texture], 1, interface.units[0]),
                     respell(run, language),
                     spelled(interface.entry, copy_group_side, copy_group_side, interface.texel));
}

}  // namespace argand::kernel
