// Plans for GPUs that are not at hand: each target stands for the least GPU that can do the job.
#pragma once

#include <optional>

#include "base/named.hpp"
#include "device/program.hpp"
#include "exported/job.hpp"
#include "pack/respell.hpp"

namespace argand::exported {

/// A row of `targets`.
struct Target {
  /// Whether its passes draw into textures, rather than run compute shaders.
  [[nodiscard]] bool draws() const { return threads == 0; }
  [[nodiscard]] bool has_f64() const { return !draws() && !standalone; }

  bool operator==(const Target&) const = default;

  /// That of its shaders' files.
  std::string_view extension;
  kernel::Dialect dialect = kernel::Dialect::glsl430;
  /// Set if its shaders are those of kernel/print/standalone.hpp.
  std::optional<pack::ShaderLanguage> standalone{};
  /// What every GPU of the target allows one group, and one shader.
  Index threads = 0;
  Index shared_bytes = 0;
  Index buffers = 0;
};

/// The limits are the least of OpenGL 4.5 and of Vulkan, and those of a default WebGPU device. HLSL takes
/// WebGPU's, since Unity also runs it on phones.
inline constexpr Named<Target> targets[]{
    {"glsl-es100", {"frag", kernel::Dialect::es100}},
    {"glsl-es300", {"frag", kernel::Dialect::es300}},
    {"glsl-430", {.extension = "comp", .threads = 1024, .shared_bytes = 32 << 10, .buffers = 8}},
    {"glsl-vulkan",
     {.extension = "comp",
      .standalone = pack::ShaderLanguage::glsl,
      .threads = 128,
      .shared_bytes = 16 << 10,
      .buffers = 4}},
    {"hlsl",
     {.extension = "compute",
      .standalone = pack::ShaderLanguage::hlsl,
      .threads = 256,
      .shared_bytes = 16 << 10,
      .buffers = 8}},
    {"wgsl",
     {.extension = "wgsl",
      .standalone = pack::ShaderLanguage::wgsl,
      .threads = 256,
      .shared_bytes = 16 << 10,
      .buffers = 8}}};

struct TargetPlan {
  device::Limits limits;
  /// Its only arguments are the input and the output.
  device::Program program;
  /// What it needs that not every GPU has, for the user; or empty.
  std::string remark{};
};

/// Throws `Error`, naming the limit, for a job that no GPU of the target could do.
TargetPlan plan_for(const Target& target, const Job& job, std::optional<Index> max_texture_size);

}  // namespace argand::exported
