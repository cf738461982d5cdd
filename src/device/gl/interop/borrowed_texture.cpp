#include "device/gl/interop/borrowed_texture.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "device/gl/interop/texture_facts.hpp"
#include "device/gl/raster.hpp"
#include "device/gl/storage_buffer.hpp"
#include "device/gl/texture.hpp"
#include "kernel/glsl.hpp"

namespace argand::device::gl {
namespace {

/// How floats lie in a texture. A packed texel counts as one channel.
struct Layout {
  Index width;
  Index height;
  Index channels;

  bool operator==(const Layout&) const = default;
};

/// A fragment shader that copies `floats` floats, in their order, from one layout to another.
std::string regrouping_shader(kernel::Dialect dialect, const Layout& from, const Layout& to, Index floats) {
  const kernel::Glsl glsl(dialect);
  const bool is_es100 = dialect == kernel::Dialect::es100;
  std::string color = "fetch(position)";
  if (from.channels != to.channels) {
    color = "vec4(";
    for (Index channel = 0; channel < 4; ++channel) {
      const std::string place = fmt::format("(position * {} + {})", to.channels, channel);
      color +=
          channel < to.channels ? fmt::format("fetch({0} / {1})[{0} % {1}]", place, from.channels) : "0.0";
      color += channel < 3 ? ", " : ")";
    }
  }
  return fmt::format(
      "{preamble}{interface}\nuniform sampler2D input0;\n{helpers}"
      "vec4 fetch({integer} index) {{\n"
      "  {integer} row = {row};\n"
      "  {integer} column = index - row * {from_width};\n"
      "  return {fetch};\n"
      "}}\n"
      "void main() {{\n"
      "  {texel};\n"
      "  {integer} position = texel.y * {to_width} + texel.x;\n"
      "  if (position >= {texels}) discard;\n"
      "  {target} = {color};\n"
      "}}\n",
      fmt::arg("preamble", glsl.preamble()), fmt::arg("helpers", glsl.helpers()),
      fmt::arg("interface", is_es100 ? "varying vec2 place;" : "out vec4 color;"),
      fmt::arg("integer", glsl.type(kernel::Type::integer)),
      fmt::arg("row", glsl.quotient("index", from.width)), fmt::arg("from_width", glsl.integer(from.width)),
      fmt::arg("to_width", glsl.integer(to.width)),
      fmt::arg("fetch", is_es100 ? fmt::format("texture2D(input0, (vec2(column, row) + 0.5) / vec2({}, {}))",
                                               from.width, from.height)
                                 : "texelFetch(input0, ivec2(column, row), 0)"),
      fmt::arg("texel", is_es100
                            ? fmt::format("vec2 texel = floor(place * vec2({}, {}))", to.width, to.height)
                            : "ivec2 texel = ivec2(gl_FragCoord.xy)"),
      fmt::arg("texels", glsl.integer(floats / to.channels)),
      fmt::arg("target", is_es100 ? "gl_FragColor" : "color"), fmt::arg("color", color));
}

/// Every GPU takes a dispatch and a storage buffer of this many texels.
constexpr Index texels_per_dispatch = 1 << 21;
constexpr Index texels_per_group = 64;

/// A compute shader that copies `parameter1` texels, from texel `parameter0` on, to a storage buffer.
std::string gathering_shader(kernel::Dialect dialect, const Layout& from) {
  return fmt::format(
      "{0}layout(local_size_x = {1}) in;\n"
      "layout(binding = 0) uniform highp sampler2D input0;\n"
      "layout(std430, binding = 1) writeonly buffer Output0 {{ {2} output0[]; }};\n"
      "uniform int parameter0;\n"
      "uniform int parameter1;\n"
      "void main() {{\n"
      "  int i = int(gl_GlobalInvocationID.x);\n"
      "  int index = parameter0 + i;\n"
      "  if (i < parameter1) output0[i] = {2}(texelFetch(input0, ivec2(index % {3}, index / {3}), 0));\n"
      "}}\n",
      kernel::Glsl(dialect).preamble(), texels_per_group,
      from.channels == 1 ? "float" : fmt::format("vec{}", from.channels), from.width);
}

/// What `Shader` needs to know of those two.
kernel::Kernel interface_of_copy(bool computes) {
  kernel::Kernel copy{.name = "copy", .inputs = {{}}, .outputs = {{}}};
  if (!computes) return copy;
  copy.parameters = {{"first", kernel::Type::integer}, {"count", kernel::Type::integer}};
  copy.groups = {1, texels_per_group};
  return copy;
}

class BorrowedTexture final : public BorrowableBuffer {
 public:
  BorrowedTexture(GlBackend& backend, Name name, ElementType type, const Shape& shape)
      : context_(backend.context()), name_(name), framebuffer_(context_, Object::Kind::framebuffer) {
    const Limits& limits = backend.limits();
    check_array(limits, is_f64(type) ? ElementType::f32 : type, shape);
    const Session gl(*context_);
    int max_size = 0;
    gl->GetIntegerv(max_texture_size, &max_size);
    attach(gl, name, framebuffer_);
    facts_ = inspect_texture(gl, max_size);
    check_texture(facts_, limits, type, shape);
    parameters_ = texture_settings(*gl, gl.host()->version(), name);

    const Index parts = is_complex(type) ? 2 : 1;
    const Index floats = element_count(shape) * parts;
    const Layout theirs{facts_.width, facts_.height, limits.packed ? 1 : facts_.channels};
    texels_ = floats / theirs.channels;
    texture_.emplace(context_, name, framebuffer_.name(), Texture::format_of(facts_.channels, limits.packed),
                     kernel::Grid{facts_.width, facts_.height}, texels_);
    const kernel::Kernel copy = interface_of_copy(limits.compute.has_value());
    if (limits.compute) {
      gather_ = backend.shader(gathering_shader(limits.dialect, theirs), copy);
    } else {
      const kernel::Grid grid = texture_grid(limits, type, shape);
      const Layout ours =
          limits.packed ? Layout{grid.width * parts, grid.height, 1} : Layout{grid.width, grid.height, parts};
      if (ours == theirs && facts_.bits != 16 && texels_ == facts_.width * facts_.height) return;
      gather_ = backend.shader(regrouping_shader(limits.dialect, theirs, ours, floats), copy);
      scatter_ = backend.shader(regrouping_shader(limits.dialect, ours, theirs, floats), copy);
    }
    copy_ = backend.allocate(type, shape);
  }

  void write(const void* elements) override {
    const Session gl(*context_);
    acquire(false).write(elements);
    publish();
  }

  void read(void* elements) const override {
    const Session gl(*context_);
    const_cast<BorrowedTexture*>(this)->acquire(true).read(elements);  // Only the copy changes.
  }

  [[nodiscard]] void* device_data() const override { return address_of(Object::Kind::texture, name_); }

  Buffer& acquire(bool is_read) override {
    const Session gl(*context_);
    attach(gl, name_, framebuffer_);
    if (!is_unchanged(gl, facts_)) {
      fail(ErrorCode::invalid_argument,
           "the texture {} is no longer the {} x {} {} that was borrowed; borrow it again", name_,
           facts_.width, facts_.height, facts_.format());
    }
    gl.host()->take(parameters_);
    if (!copy_) return *texture_;
    if (is_read && scatter_) draw(*gather_, std::array<const Buffer*, 1>{&*texture_}, {}, *copy_);
    if (is_read && !scatter_) gather_to_buffer(gl);
    return *copy_;
  }

  void publish() override {
    if (scatter_) return draw(*scatter_, std::array<const Buffer*, 1>{copy_.get()}, {}, *texture_);
    if (copy_) unpack_from_buffer(Session(*context_));
  }

 private:
  [[nodiscard]] const StorageBuffer& storage() const { return dynamic_cast<const StorageBuffer&>(*copy_); }

  void gather_to_buffer(const Session& gl) const {
    const ComputeApi& api = storage().api();
    const Index texel_bytes = facts_.channels * Index{sizeof(float)};
    for (Index first = 0; first < texels_; first += texels_per_dispatch) {
      const Index count = std::min(texels_per_dispatch, texels_ - first);
      gather_->use(gl, std::array{static_cast<double>(first), static_cast<double>(count)});
      texture_->bind_as_input(gl, 0);
      api.BindBufferRange(storage_buffer, 1, storage().name(), first * texel_bytes, count * texel_bytes);
      api.DispatchCompute(static_cast<unsigned>(divide_up(count, texels_per_group)), 1, 1);
    }
    api.MemoryBarrier(all_barrier_bits);
  }

  /// ES has no images with two channels, so this is a transfer of pixels, which stays on the GPU too.
  void unpack_from_buffer(const Session& gl) const {
    storage().api().MemoryBarrier(all_barrier_bits);
    gl->BindBuffer(unpack_buffer, storage().name());
    texture_->write_from(gl, 0);
    gl->BindBuffer(unpack_buffer, 0);
  }

  std::shared_ptr<const Context> context_;
  Name name_;
  Object framebuffer_;
  TextureFacts facts_;
  Index texels_ = 0;
  Settings parameters_;
  std::optional<Texture> texture_;
  /// Null if kernels use the texture itself.
  std::unique_ptr<Buffer> copy_;
  std::shared_ptr<const Shader> gather_;
  /// Null also if the copy is a storage buffer.
  std::shared_ptr<const Shader> scatter_;
};

}  // namespace

std::unique_ptr<Buffer> borrow_texture(GlBackend& backend, Name texture, ElementType type,
                                       const Shape& shape) {
  return std::make_unique<BorrowedTexture>(backend, texture, type, shape);
}

}  // namespace argand::device::gl
