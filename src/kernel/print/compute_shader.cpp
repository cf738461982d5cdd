#include "kernel/print/compute_shader.hpp"

#include "base/error.hpp"
#include "kernel/print/glsl.hpp"

namespace argand::kernel {
namespace {

/// The least that OpenGL 4.3 allows.
constexpr std::size_t image_units = 8;

/// Some drivers move a vector one part at a time, so an f32 pair is one 64-bit word where the driver has
/// those.
constexpr std::string_view words_or_vectors = R"(#extension GL_ARB_gpu_shader_int64 : enable
#ifdef GL_ARB_gpu_shader_int64
#define Word uint64_t
Word to_word(vec2 pair) { uvec2 bits = floatBitsToUint(pair); return Word(bits.x) | Word(bits.y) << 32; }
vec2 from_word(Word word) { return uintBitsToFloat(uvec2(uint(word), uint(word >> 32))); }
#else
#define Word vec2
#define to_word vec2
#define from_word vec2
#endif
)";

constexpr Spellings f32_in_words{
    {"float"}, {"Word", "from_word({array}[{index}])", "{array}[{index}] = to_word({value});"}};

class ComputePrinter final : public Glsl {
 public:
  ComputePrinter(const Kernel& kernel, const ComputeTarget& target)
      : Glsl(target.dialect),
        kernel_(kernel),
        target_(target),
        has_words_(target.dialect == Dialect::glsl430) {}

  [[nodiscard]] std::string print() const {
    return fmt::format(
        "{}{}{}{}\n{}\n"
        "void main() {{\n"
        "  int thread = int(gl_LocalInvocationID.x);\n"
        "  int group = first_group + int(gl_WorkGroupID.x);\n"
        "{}}}\n",
        preamble(), comment(kernel_.name), has_words_ ? words_or_vectors : "", storage_definitions(kernel_),
        declarations(), print_statements(kernel_, *this));
  }

  [[nodiscard]] const Spellings& spellings(const StorageType& storage) const override {
    return has_words_ && &storage == &f32_storage ? f32_in_words : storage.glsl;
  }

  [[nodiscard]] std::string load(const Address& address) const override {
    const auto texel = [&](std::string_view function) {
      return fmt::format("{}({}, {}).{}", function, address.name, address.index,
                         address.array.is_complex ? "xy" : "x");
    };
    switch (address.space == Space::input ? access_of(kernel_, address.number, target_)
                                          : Access::storage_buffer) {
      case Access::sampler:
        return texel("texelFetch");
      case Access::image:
        return texel("imageLoad");
      case Access::storage_buffer:
        break;
    }
    return Glsl::load(address);
  }

 private:
  [[nodiscard]] std::string input_declaration(std::size_t number) const {
    const Binding& array = kernel_.inputs[number];
    switch (access_of(kernel_, number, target_)) {
      case Access::sampler:
        return fmt::format("layout(binding = {0}) uniform samplerBuffer input{0};", number);
      case Access::image:
        return fmt::format("layout({1}, binding = {0}) readonly uniform imageBuffer input{0};", number,
                           array.is_complex ? "rg32f" : "r32f");
      case Access::storage_buffer:
        break;
    }
    return fmt::format("layout(std430, binding = {0}) {1}readonly buffer Input{0} {{ {2} input{0}[]; }};",
                       number, array.is_table ? "restrict " : "", spelling(array).declared);
  }

  [[nodiscard]] std::string declarations() const {
    std::string text = fmt::format("layout(local_size_x = {}) in;\n", kernel_.groups.threads);
    for (std::size_t i = 0; i < kernel_.inputs.size(); ++i) {
      text += fmt::format("{}  {}", input_declaration(i), comment(kernel_.inputs[i].name));
    }
    for (std::size_t i = 0; i < kernel_.outputs.size(); ++i) {
      text += fmt::format("layout(std430, binding = {0}) buffer Output{1} {{ {2} output{1}[]; }};  {3}",
                          kernel_.inputs.size() + i, i, spelling(kernel_.outputs[i]).declared,
                          comment(kernel_.outputs[i].name));
    }
    if (kernel_.shared.size > 0)
      text += fmt::format("shared {} tile[{}];\n", spelling(kernel_.shared).declared, kernel_.shared.size);
    for (std::size_t i = 0; i < kernel_.parameters.size(); ++i) {
      const Parameter& parameter = kernel_.parameters[i];
      text += fmt::format("uniform {} parameter{};  {}", type(parameter.type), i, comment(parameter.name));
    }
    return text + "uniform int first_group;\n";
  }

  const Kernel& kernel_;
  ComputeTarget target_;
  bool has_words_;
};

}  // namespace

Access access_of(const Kernel& kernel, std::size_t input, const ComputeTarget& target) {
  const Binding& array = kernel.inputs[input];
  if (array.storage != &f32_storage || array.size > target.max_texels || input >= image_units)
    return Access::storage_buffer;
  return array.is_table ? Access::sampler : Access::image;
}

std::string print_compute_shader(const Kernel& kernel, const ComputeTarget& target) {
  if (target.dialect != Dialect::glsl430 && kernel.uses_f64()) {
    fail(ErrorCode::unsupported, "the kernel '{}' needs f64, which OpenGL ES lacks", kernel.name);
  }
  return ComputePrinter(kernel, target).print();
}

}  // namespace argand::kernel
