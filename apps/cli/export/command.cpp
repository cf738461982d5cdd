// argand export: a transform or a convolution as files that need no argand.
#include "cli/export/folder.hpp"
#include "cli/export/test_vector.hpp"
#include "cli/fft/problem_options.hpp"
#include "cli/fft/step_options.hpp"
#include "cli/shell/console.hpp"
#include "cli/shell/input.hpp"
#include "cli/shell/output.hpp"
#include "cli/shell/precision.hpp"
#include "pack/shader.hpp"

namespace argand::cli {
namespace {

constexpr Required<WholeNumbers> export_shape_option{{shape_option.name, "N,M", "Of the signal, rows first"}};
constexpr Required<Choice<exported::Target>> export_target_option{
    {"--target", "T",
     "glsl-es100 (WebGL 1), glsl-es300 (WebGL 2), wgsl (WebGPU), hlsl, glsl-vulkan or glsl-430"},
    {exported::targets}};
/// OpenGL ES 2 allows no less than its lowest value.
constexpr Option<WholeNumber> max_texture_size_option{
    {"--max-texture-size", "N", "Texels a side (default: 4096, or up to 16384 if the shape needs it)"},
    {.lowest = 64}};
constexpr Flag rgba_option{"--rgba", "Take each RGBA texel as four real or two complex signals"};
constexpr Option<Text> exported_kernel_option{
    {"--kernel", "FILE", "Export a convolution with this array or picture, of the kind complex or real"}};
constexpr Defaulted<Choice<fft::Mode>> exported_mode_option{
    {"--mode", "{choices}", "Which results of the convolution to keep (default: {default})"},
    fft::Mode::same,
    {fft::mode_names}};

exported::Numbers read_kernel(const std::string& path) {
  io::Input input(path);
  refuse_no_data(input);
  const io::Dataset taps = input.whole().converted<double>(true);
  require_finite(taps, input.name());
  const std::span values = taps.span<std::complex<double>>();
  return {taps.shape(), input.header().is_complex(), {values.begin(), values.end()}};
}

exported::Job exported_job(const Arguments& arguments) {
  exported::Order order = order_for_shape(arguments, arguments[export_shape_option]);
  order.is_rgba = arguments[rgba_option];
  order.mode = arguments[exported_mode_option];
  if (const auto path = arguments[exported_kernel_option]) {
    order.kernel = read_kernel(*path);
  } else if (arguments.has(exported_mode_option)) {
    wrong_usage("{} is for a convolution; give {}", exported_mode_option.name, exported_kernel_option.name);
  }
  return job_for(order);
}

/// The module; for WebGL the page; and for packed textures the codec, which the caller's own shaders need.
void add_web_files(exported::Files& files, const exported::Target& target) {
  if (target.draws()) files.merge(webgl_files());
  if (target.standalone == pack::ShaderLanguage::wgsl) files.merge(webgpu_files());
  if (target.dialect == kernel::Dialect::es100)
    files["ieee32.glsl"] = pack::shader_source(pack::Format::parse("ieee32"), pack::Target::glsl_es100);
}

std::vector<std::string> names_of(const exported::Files& files) {
  std::vector<std::string> names;
  for (const auto& [name, contents] : files) names.push_back(name);
  return names;
}

void run_export(const Arguments& arguments) {
  const std::string folder = arguments[output_option];
  const exported::Target target = arguments[export_target_option];
  const std::string_view target_name = name_in(exported::targets, target);
  const std::optional<int> max_texture_size = arguments[max_texture_size_option];
  if (folder.empty()) wrong_usage("{} needs the name of a folder", output_option.name);
  if (!target.has_f64() && arguments[own_precision_option] == fft::Precision::f64)
    wrong_usage("{} has no f64 numbers; glsl-430 does", target_name);
  if (!target.draws() && max_texture_size)
    wrong_usage("{} uses no textures for its work; leave out {}", target_name, max_texture_size_option.name);

  const exported::Job job = exported_job(arguments);
  exported::Plan plan = make_plan(target, job, max_texture_size);
  const Index pass_count = std::ssize(plan.list.passes);
  exported::Files& files = plan.list.files;
  plan.description.add("test", add_test_vector(files, job));
  add_web_files(files, target);
  plan.description.add("files", names_of(files));
  files[exported::plan_file] = plan.description.lines();
  write_export(folder, files);

  if (!plan.remark.empty()) note(arguments, plan.remark);
  summarize(
      arguments,
      Json()
          .add("output", folder)
          .add("target", target_name)
          .add("passes", pass_count)
          .add("needs", plan.list.needs)
          .add("files", names_of(files)),
      fmt::format("{}: {} in {} pass{} of {}.{}", folder, job.title(), pass_count,
                  pass_count == 1 ? "" : "es", target_name,
                  target.draws() ? " To try it, run 'python3 -m http.server -b 127.0.0.1' there." : ""));
}

}  // namespace

Command export_command() {
  return {"export", "Write a transform or a convolution as shaders and tables that need no argand",
          Parameters{export_shape_option, export_target_option,
                     worded(output_option, "A folder; an earlier export in it is replaced", "DIR"),
                     kind_option, inverse_option, axes_option, norm_option,
                     worded(own_precision_option, "Default: {default}. Only glsl-430 has f64"),
                     max_texture_size_option, rgba_option, exported_kernel_option, exported_mode_option} +
              step_parameters(),
          run_export};
}

}  // namespace argand::cli
