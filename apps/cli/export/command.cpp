// argand export: a transform as files that need no argand.
#include "cli/export/passes.hpp"
#include "cli/export/target.hpp"
#include "cli/fft/problem_options.hpp"
#include "cli/fft/transform.hpp"
#include "cli/shell/console.hpp"
#include "cli/shell/output.hpp"
#include "cli/shell/precision.hpp"
#include "pack/shader.hpp"

namespace argand::cli {
namespace {

constexpr Required<WholeNumbers> export_shape_option{{shape_option.name, "N,M", "Of the signal, rows first"}};
constexpr Required<Choice<ExportTarget>> export_target_option{
    {"--target", "T", "glsl-es100 (WebGL 1), glsl-es300 (WebGL 2) or glsl-430 (compute)"},
    {export_target_names}};

/// It goes up when a runner of the earlier version could misread a plan. New fields alone do not raise it.
constexpr Index plan_version = 1;

/// The relative L2 errors that the test vector allows. A wrong runner or a GPU short of bits is far past
/// them.
constexpr double f32_tolerance = 1e-6;
constexpr double f64_tolerance = 4e-15;

Json describe_transform(const fft::Problem& problem, bool inverse) {
  return std::move(Json()
                       .add("kind", name_of(problem.kind))
                       .add("inverse", inverse)
                       .add("shape", problem.shape)
                       .add("axes", problem.axes)
                       .add("norm", name_of(problem.norm)));
}

/// Noise, and its transform by the CPU in f64.
template <class Real>
Json add_test_vector(Files& files, const Request& request) {
  const io::Dataset input = noise<Real>(request);
  const io::Dataset output =
      transform(Device::open("cpu"), request, input.converted<double>(input.is_complex()))
          .result.converted<Real>(request.writes_complex());
  Json test;
  for (const auto& [side, data] : {std::pair("input", &input), std::pair("output", &output)}) {
    const std::string name = fmt::format("test-{}.bin", side);
    files[name] = file_of(data->template span<Real>());
    test.add(side, name);
  }
  test.add("tolerance", std::is_same_v<Real, float> ? f32_tolerance : f64_tolerance);
  return test;
}

/// The module and the page; and for packed textures the codec, which the caller's own shaders need.
void add_web_files(Files& files, ExportTarget target) {
  files.merge(web_files());
  if (target == ExportTarget::glsl_es100)
    files["ieee32.glsl"] = pack::shader_source(pack::Format::parse("ieee32"), pack::Target::glsl_es100);
}

std::vector<std::string> names_of(const Files& files) {
  std::vector<std::string> names;
  for (const auto& [name, contents] : files) names.push_back(name);
  return names;
}

void run_export(const Arguments& arguments) {
  const std::string folder = arguments[output_option];
  const ExportTarget target = arguments[export_target_option];
  const std::string_view target_name = name_in(export_target_names, target);
  const fft::Precision precision = arguments[own_precision_option];
  const std::optional<int> max_texture_size = arguments[max_texture_size_option];
  if (folder.empty()) wrong_usage("{} needs the name of a folder", output_option.name);
  if (is_web(target) && precision == fft::Precision::f64)
    wrong_usage("{} has no f64 numbers; glsl-430 does", target_name);
  if (!is_web(target) && max_texture_size)
    wrong_usage("{} uses no textures; leave out {}", target_name, max_texture_size_option.name);

  const Request request = request_for_shape(arguments, arguments[export_shape_option]);
  const fft::Problem problem(request.options, precision);
  const auto direction = request.inverse ? fft::Direction::inverse : fft::Direction::forward;
  const TargetPlan plan = plan_for(target, problem, direction, max_texture_size);
  PassList list = list_passes(
      plan.program, plan.limits,
      {{"sign", request.inverse ? -1 : 1}, {"scale", static_cast<double>(problem.scale(direction))}});
  const Index pass_count = std::ssize(list.passes);

  Files& files = list.files;
  const Json test =
      with_real_type(precision, [&]<class Real>(Real) { return add_test_vector<Real>(files, request); });
  if (is_web(target)) add_web_files(files, target);
  Json description;
  description.add("format", plan_format)
      .add("version", plan_version)
      .add("target", target_name)
      .add("transform", describe_transform(problem, request.inverse))
      .add("needs", list.needs);
  if (is_web(target)) description.add("vertex_shader", vertex_shader_file);
  description.add("arrays", list.arrays)
      .add("passes", list.passes)
      .add("test", test)
      .add("files", names_of(files));
  files[plan_file] = description.lines();
  write_export(folder, files);

  if (!plan.remark.empty()) note(arguments, plan.remark);
  summarize(
      arguments,
      Json()
          .add("output", folder)
          .add("target", target_name)
          .add("passes", pass_count)
          .add("needs", list.needs)
          .add("files", names_of(files)),
      fmt::format("{}: {}{} in {} pass{} of {}.{}", folder, request.inverse ? "inverse " : "",
                  problem.describe(), pass_count, pass_count == 1 ? "" : "es", target_name,
                  is_web(target) ? " To try it, run 'python3 -m http.server -b 127.0.0.1' there." : ""));
}

}  // namespace

Command export_command() {
  return {
      "export",
      "Write a transform as shaders and tables that need no argand",
      {export_shape_option, export_target_option,
       worded(output_option, "A folder; an earlier export in it is replaced", "DIR"), kind_option,
       inverse_option, axes_option, norm_option,
       worded(own_precision_option, "Default: {default}. Only glsl-430 has f64"), max_texture_size_option},
      run_export};
}

}  // namespace argand::cli
