// argand plan: shows how a transform would be computed, and writes its kernels.
#include "fft/gpu/plan.hpp"

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/text.hpp"
#include "cli/fft/problem_options.hpp"
#include "cli/fft/step_options.hpp"
#include "cli/shell/console.hpp"
#include "cli/shell/device.hpp"
#include "cli/shell/precision.hpp"
#include "device/executable.hpp"
#include "kernel/print/cuda.hpp"

namespace argand::cli {
namespace {

/// A usual GPU of each architecture: the shared memory that a block may have, and its multiprocessors.
struct Architecture {
  Index shared_kib;
  Index processors;

  bool operator==(const Architecture&) const = default;
};

constexpr Named<Architecture> architectures[]{
    {"sm_75", {64, 40}},   {"sm_80", {163, 108}},  {"sm_86", {99, 84}},  {"sm_89", {99, 142}},
    {"sm_90", {227, 132}}, {"sm_100", {227, 148}}, {"sm_120", {99, 170}}};

constexpr Required<WholeNumbers> planned_shape_option{
    {shape_option.name, "N,M", "Of the signal, rows first"}};
constexpr Option<Choice<Architecture>> for_option{
    {"--for", "ARCH", "Plan for CUDA without a GPU: sm_75, sm_80, sm_86, sm_89, sm_90, sm_100 or sm_120"},
    {architectures}};
constexpr Option<Text> kernels_option{{"--kernels", "DIR", "Write the source of each pass into this folder"}};
constexpr Option<WholeNumbers> taps_option{
    {"--kernel-shape", "N,M",
     "Plan a full convolution with a kernel of this shape, of the kind complex or real"}};

exported::Job planned_job(const Arguments& arguments) {
  exported::Order order = order_for_shape(arguments, arguments[planned_shape_option]);
  order.mode = fft::Mode::full;
  if (const std::optional<Shape> taps = arguments[taps_option]) order.kernel = {*taps};
  return job_for(order);
}

Json describe_on(const exported::Job& job, std::string_view device) {
  return std::move(
      Json().add("device", device).add("problem", job.title()).add("shape", job.transform.transform.shape));
}

void show_cpu_plan(const Arguments& arguments, const exported::Job& job, const Device& cpu) {
  if (arguments[kernels_option])
    wrong_usage("cpu has no kernels to write; name a GPU with --device or --for");
  const fft::Problem& problem = job.transform.transform;
  std::string text;
  if (job.convolution) {
    with_sample_type(problem.precision, problem.kind == fft::Kind::complex, [&]<class T>(T zero) {
      const Shape& taps = job.convolution->kernel_shape;
      const View<const T> kernel(&zero, taps, Strides(std::vector<Index>(taps.size())));
      text = fft::Convolution<T>(cpu, kernel, {problem.shape, problem.axes}).describe();
    });
  } else if (job.has_steps) {
    text = fft::detail::AnyFusedPlan(cpu, job.transform).describe();
  } else {
    text = with_real_type(problem.precision, [&]<class Real>(Real) {
      return fft::Plan<Real>(cpu, {problem.shape, problem.axes, problem.kind, problem.norm}).describe();
    });
  }
  const std::string steps = text.substr(text.find('\n') + 1);
  std::vector<Json> lines;
  for (const std::string_view line : split(steps, '\n')) lines.emplace_back().add("name", line);
  summarize(arguments, describe_on(job, "cpu").add("steps", lines), job.title() + ", on cpu");
  if (!arguments[json_option] && !arguments[quiet_option]) print(steps + "\n");
}

/// Returns the file's path.
std::string write_kernel(const std::filesystem::path& folder, std::size_t pass,
                         const device::KernelSource& source) {
  std::string path = utf8_of(folder / fmt::format("pass-{}.{}", pass, source.extension));
  OutputFile file(path);
  file.write({reinterpret_cast<const std::uint8_t*>(source.text.data()), source.text.size()});
  file.commit();
  return path;
}

using SourceOf = std::function<device::KernelSource(const device::Program&, const device::Launch&)>;

void show_gpu_plan(const Arguments& arguments, const exported::Job& job, const device::Limits& limits,
                   const SourceOf& source_of) {
  const device::Program program =
      job.convolution ? gpu_program(*job.convolution, limits).program : gpu_program(job.transform, limits);
  for (const device::Launch& launch : program.launches) {
    if (launch.kernel.is_compute()) check_kernel(limits, launch.kernel);
  }
  const std::optional<std::string> folder = arguments[kernels_option];
  if (folder && folder->empty()) wrong_usage("{} needs the name of a folder", kernels_option.name);
  if (std::error_code error;
      folder && (std::filesystem::create_directories(path_named(*folder), error), error))
    fail(ErrorCode::io, "cannot make the folder {}: {}", *folder, error.message());
  std::vector<Json> steps;
  for (const device::Launch& launch : program.launches) {
    const kernel::Kernel& kernel = launch.kernel;
    Json& step = steps.emplace_back().add("name", kernel.name);
    if (kernel.is_compute())
      step.add("groups", kernel.groups.count)
          .add("threads", kernel.groups.threads)
          .add("shared_bytes", kernel.shared_bytes());
    if (folder) step.add("file", write_kernel(path_named(*folder), steps.size(), source_of(program, launch)));
  }
  const auto scratch = static_cast<Index>(device::scratch_bytes(program));
  summarize(arguments,
            describe_on(job, limits.name)
                .add("passes", Index{std::ssize(steps)})
                .add("steps", steps)
                .add("scratch_bytes", scratch),
            fmt::format("{}, on {}: {} pass{}, {} bytes of scratch", job.title(), limits.name, steps.size(),
                        steps.size() == 1 ? "" : "es", scratch));
  if (!arguments[json_option] && !arguments[quiet_option]) print(program.describe() + "\n");
}

void run_plan(const Arguments& arguments) {
  const exported::Job job = planned_job(arguments);
  if (const std::optional<Architecture> architecture = arguments[for_option]) {
    if (arguments[device_option]) wrong_usage("give either {} or {}", for_option.name, device_option.name);
    device::Limits limits = device::h100_limits();
    limits.name = name_in(architectures, *architecture);
    limits.compute->shared_bytes = architecture->shared_kib << 10;
    limits.compute->processors = architecture->processors;
    return show_gpu_plan(arguments, job, limits, [](const device::Program&, const device::Launch& launch) {
      return device::KernelSource{print_cuda(launch.kernel, {}), "cu"};
    });
  }
  const Device chosen = open_device(arguments, workload_of(job.transform.transform));
  const device::GpuBackend* gpu = device::GpuBackend::of(chosen);
  if (gpu == nullptr) return show_cpu_plan(arguments, job, chosen);
  show_gpu_plan(arguments, job, gpu->limits(), std::bind_front(&device::GpuBackend::source_of, gpu));
}

}  // namespace

Command plan_command() {
  return {"plan", "Show how a transform would be computed, and write its GPU kernels",
          Parameters{planned_shape_option, axes_option, kind_option, inverse_option, norm_option,
                     own_precision_option, device_parameter(), threads_option, for_option, kernels_option,
                     taps_option} +
              step_parameters(),
          run_plan};
}

}  // namespace argand::cli
