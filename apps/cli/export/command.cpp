// argand export: a transform as files that need no argand.
#include "cli/export/passes.hpp"
#include "cli/export/target.hpp"
#include "cli/fft/problem_options.hpp"
#include "cli/fft/transform.hpp"
#include "cli/shell/common.hpp"
#include "cli/shell/console.hpp"
#include "pack/shader.hpp"

namespace argand::cli {
namespace {

/// It goes up when a runner of the earlier version could misread a plan. New fields alone do not raise it.
constexpr Index plan_version = 1;

/// The relative L2 errors that the test vector allows. A wrong runner or a GPU short of bits is far past
/// them.
constexpr double f32_tolerance = 1e-6;
constexpr double f64_tolerance = 4e-15;

/// The least that OpenGL ES 2 allows.
constexpr int least_texture_size = 64;

Json describe_transform(const fft::Problem& problem, bool inverse) {
  return std::move(Json()
                       .add("kind", std::string(name_of(problem.kind)))
                       .add("inverse", inverse)
                       .add("shape", problem.shape)
                       .add("axes", problem.axes)
                       .add("norm", std::string(name_of(problem.norm))));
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

void run(const Arguments& arguments) {
  const std::string folder = *arguments.text("--output");
  const std::string target_name = *arguments.text("--target");
  const auto target = static_cast<ExportTarget>(
      *arguments.choice("--target", {export_target_names.begin(), export_target_names.end()}));
  const bool is_web = target != ExportTarget::glsl_430;
  const bool is_f64 = arguments.choice("--precision", {"f32", "f64"}) == 1;
  const std::optional<int> max_texture_size = arguments.integer("--max-texture-size", least_texture_size);
  if (folder.empty()) wrong_usage("--output needs the name of a folder");
  if (is_web && is_f64) wrong_usage("{} has no f64 numbers; glsl-430 does", target_name);
  if (!is_web && max_texture_size) wrong_usage("glsl-430 uses no textures; leave out --max-texture-size");

  const Request request = request_for_shape(arguments, *arguments.integers("--shape"));
  const fft::Problem problem(request.options, is_f64 ? fft::Precision::f64 : fft::Precision::f32);
  const auto direction = request.inverse ? fft::Direction::inverse : fft::Direction::forward;
  const TargetPlan plan = plan_for(target, problem, direction, max_texture_size);
  PassList list = list_passes(
      plan.program, plan.limits,
      {{"sign", request.inverse ? -1 : 1}, {"scale", static_cast<double>(problem.scale(direction))}});
  const Index pass_count = std::ssize(list.passes);

  Files& files = list.files;
  const Json test = is_f64 ? add_test_vector<double>(files, request) : add_test_vector<float>(files, request);
  if (is_web) add_web_files(files, target);
  Json description;
  description.add("format", std::string(plan_format))
      .add("version", plan_version)
      .add("target", target_name)
      .add_object("transform", describe_transform(problem, request.inverse))
      .add_object("needs", list.needs);
  if (is_web) description.add("vertex_shader", std::string(vertex_shader_file));
  description.add("arrays", std::move(list.arrays))
      .add("passes", std::move(list.passes))
      .add_object("test", test)
      .add("files", names_of(files));
  files[plan_file] = description.lines();
  write_export(folder, files);

  if (!plan.remark.empty()) note(arguments, plan.remark);
  summarize(arguments,
            Json()
                .add("output", folder)
                .add("target", target_name)
                .add("passes", pass_count)
                .add_object("needs", list.needs)
                .add("files", names_of(files)),
            fmt::format("{}: {}{} in {} pass{} of {}.{}", folder, request.inverse ? "inverse " : "",
                        problem.describe(), pass_count, pass_count == 1 ? "" : "es", target_name,
                        is_web ? " To try it, run 'python3 -m http.server -b 127.0.0.1' there." : ""));
}

}  // namespace

Command export_command() {
  return {
      "export",
      "Write a transform as shaders and tables that need no argand",
      {{"--shape", "N,M", "Of the signal, rows first", Option::Count::required},
       {"--target", "T", "glsl-es100 (WebGL 1), glsl-es300 (WebGL 2) or glsl-430 (compute)",
        Option::Count::required},
       {"--output", "DIR", "A folder; an earlier export in it is replaced", Option::Count::required},
       kind_option(),
       {"--inverse", "", "From the spectrum back to the signal"},
       {"--axes", "A,B", "The axes to transform; the others form a batch (default: all)"},
       {"--norm", "backward|ortho|forward", "Which direction is divided by the length (default: backward)"},
       {"--precision", "f32|f64", "Default: f32. Only glsl-430 has f64"},
       {"--max-texture-size", "N", "Texels a side (default: 4096, or up to 16384 if the shape needs it)"}},
      run};
}

}  // namespace argand::cli
