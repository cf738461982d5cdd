#include "cli/diagnose/examination.hpp"

#include <fmt/core.h>

#include <random>

#include "base/thread_pool.hpp"
#include "cli/fft/transform.hpp"
#include "cli/shell/words.hpp"
#include "device/drivers.hpp"
#include "device/gpu_backend.hpp"
#include "device/survey.hpp"
#include "pack/layout.hpp"
#include "verify/codecs.hpp"
#include "verify/sweep.hpp"

namespace argand::cli {
namespace {

using verify::Verdict;
using verify::Words;
using Status = Finding::Status;

/// Random values for each format beside its edges: what a software driver does in about a second.
constexpr int sample_count = 1 << 14;

/// Past every cap that is known, and far from any display's watchdog.
constexpr Index long_loop = 1 << 18;

/// Three times the error of the worst transform on a sound device.
constexpr double f32_error_limit = 1e-6;
constexpr double f64_error_limit = 2e-15;

/// One format's two directions on one device.
struct Judges {
  std::function<Verdict(const Words&)> encoder;
  std::function<Verdict(const Words&)> decoder;
};

using JudgesOf = std::function<Judges(const pack::Format&)>;

class Examiner {
 public:
  explicit Examiner(const ExaminationOptions& options) : options_(options) {}

  std::vector<Finding> findings() && { return std::move(findings_); }

  void add(std::string check, Finding::Status status, std::string measured, std::string meaning) {
    findings_.push_back({std::move(check), status, std::move(measured), std::move(meaning)});
  }

  /// A driver's error is a finding too, and the other checks go on.
  void attempt(const std::string& check, const std::function<void()>& measure) {
    try {
      measure();
    } catch (const Error& error) {
      add(check, Status::fault, error.what(), "The device failed at a small task. Do not rely on it.");
    }
  }

  void examine_cpu() {
    volatile float smallest = std::numeric_limits<float>::min();
    smallest = smallest / 2;
    check_subnormals(smallest * 2 > 0);
    check_codecs([](const pack::Format& format) {
      return Judges{std::bind_front(verify::judge_cpu_encoder, format),
                    std::bind_front(verify::judge_cpu_decoder, format)};
    });
  }

  void examine_driver(device::Survey& survey) {
    attempt("precision", [&] { check_precision(survey); });
    attempt("float_targets", [&] { check_float_targets(survey); });
    attempt("bytes", [&] { check_bytes(survey); });
    attempt("loops", [&] { check_loops(survey); });
    attempt("codecs", [&] {
      const Verdict verdict = check_codecs([&](const pack::Format& format) {
        const device::Survey::Codec codec = survey.codec(format);
        return Judges{[=](const Words& floats) {
                        return verify::judge_shader_encoder(format, floats, codec.encode(floats));
                      },
                      [=](const Words& texels) {
                        return verify::judge_shader_decoder(format, texels, codec.decode(texels));
                      }};
      });
      if (verdict.wrong > 0) return;  // Then the rest of the verdict says nothing.
      check_subnormals(verdict.flushed == 0);
      check_specials(verdict.specials_lost);
    });
  }

  /// A power of two, mixed radices and a prime, since each takes another algorithm.
  template <class Real>
  void check_transforms(const Device& device, const std::string& check, double allowed) {
    attempt(check, [&] {
      double worst = 0;
      std::mt19937 random(1);
      for (const Shape& shape : {Shape{4096}, Shape{30, 42}, Shape{257}}) {
        const Request request{.options = {.shape = shape}};
        io::Dataset signal = io::Dataset::of<std::complex<Real>>(shape);
        for (Real& part : signal.span<Real>()) part = std::uniform_real_distribution<Real>(-1, 1)(random);
        const double error = Reference(request, signal, options_.threads)
                                 .compare(transform(device, request, signal).result)
                                 .relative;
        if (std::isnan(error) || error > worst) worst = error;
      }
      const bool is_right = worst <= allowed;
      add(check, is_right ? Status::ok : Status::fault, fmt::format("relative L2 error {:.1e}", worst),
          is_right
              ? "Transforms are right to rounding."
              : fmt::format("A sound device stays below {:.0e}. Use another one for transforms.", allowed));
    });
  }

 private:
  void check_precision(device::Survey& survey) {
    const int high = survey.precision("highp");
    const int medium = survey.precision("mediump");
    add("precision", high < 24 ? Status::fault : Status::ok,
        fmt::format("{} bits in highp, {} in mediump", high, medium),
        high < 24     ? "A 32-bit float has 24. Packed floats and transforms cannot work here; use cpu."
        : medium < 24 ? "Shaders have true 32-bit floats, but only where they ask for highp."
                      : "Shaders have true 32-bit floats. Ask for highp all the same: other GPUs differ.");
  }

  void check_float_targets(device::Survey& survey) {
    const std::vector<std::string> names = survey.renderable_float_formats();
    const bool has_f32 = !names.empty() && names[0].ends_with("32F");
    add("float_targets", has_f32 ? Status::ok : Status::limit, names.empty() ? "none" : joined(names, ", "),
        has_f32 ? "Shaders can write 32-bit floats without packing them."
                : "To write 32-bit floats, shaders must pack them, as gl:rgba8 does.");
  }

  void check_bytes(device::Survey& survey) {
    const Index changed = survey.changed_bytes();
    add("bytes", changed == 0 ? Status::ok : Status::fault,
        fmt::format("{} changed in a copy of a texture", changed),
        changed == 0
            ? "RGBA8 textures keep their bytes."
            : "The driver dithers or converts colours, which ruins packed floats. Look in its settings.");
  }

  void check_loops(device::Survey& survey) {
    const Index trips = survey.loop_trips(long_loop);
    const Index needed = survey.assumed_loop_trips();
    if (trips == long_loop) {
      return add("loops", Status::ok, fmt::format("no cap within {} trips", trips),
                 "Long loops run to their end.");
    }
    add("loops", trips < needed ? Status::fault : Status::limit,
        fmt::format("end silently after {} trips", trips),
        trips < needed ? fmt::format("argand counts on {}, so fractals may be wrong here; use cpu.", needed)
                       : "argand splits long work across draws. Your own shaders must do so too.");
  }

  void check_subnormals(bool kept) {
    add("subnormals", kept ? Status::ok : Status::limit, kept ? "kept" : "flushed to zero",
        kept ? "Magnitudes down to 1.4e-45 survive." : "Magnitudes below 1.2e-38 become zero.");
  }

  void check_specials(Index lost) {
    add("specials", lost == 0 ? Status::ok : Status::limit,
        lost == 0 ? "negative zero, infinities and NaN are kept"
                  : fmt::format("{} negative zeros, infinities or NaN were lost", lost),
        lost == 0 ? "No data comes through as NaN."
                  : "Do not count on them in shaders; test a texel's alpha for no data.");
  }

  void add_verdict(const std::string& check, const Verdict& verdict, const std::string& scope) {
    std::string measured = fmt::format("{} wrong of {} {}", verdict.wrong, verdict.checked, scope);
    if (check != "codecs" && verdict.flushed + verdict.specials_lost > 0) {
      measured +=
          fmt::format("; {} subnormals flushed, {} specials lost", verdict.flushed, verdict.specials_lost);
    }
    add(check, verdict.wrong == 0 ? Status::ok : Status::fault, measured,
        verdict.wrong == 0 ? "Packed floats are encoded and decoded as the formats define."
                           : fmt::format("Do not use packed floats here: {}.", verdict.example));
  }

  Verdict check_codecs(const JudgesOf& judges_of) {
    const std::vector<pack::Format> formats = pack::common_formats();
    Verdict verdict;
    for (const pack::Format& format : formats) {
      const Judges judges = judges_of(format);
      verdict.add(judges.encoder(verify::sample_floats(format, sample_count)));
      verdict.add(judges.decoder(verify::sample_texels(format, sample_count)));
    }
    add_verdict("codecs", verdict, fmt::format("conversions in {} formats", formats.size()));
    if (options_.exhaustive) {
      for (const char* name : {"ieee32", "float24"})
        check_every_pattern(pack::Format::parse(name), judges_of);
    }
    return verdict;
  }

  void check_every_pattern(const pack::Format& format, const JudgesOf& judges_of) {
    const Judges judges = judges_of(format);
    const int threads =
        options_.threads > 0 ? std::min(options_.threads, max_threads) : available_processors();
    for (const bool encodes : {true, false}) {
      const std::string check = format.name() + (encodes ? "_encode" : "_decode");
      const auto progress = [&](double share) { options_.progress(check, share); };
      add_verdict(check,
                  verify::sweep(encodes ? 32 : format.bits(), encodes ? judges.encoder : judges.decoder,
                                threads, progress),
                  "bit patterns");
    }
  }

  const ExaminationOptions& options_;
  std::vector<Finding> findings_;
};

}  // namespace

Examination examine(const DeviceInfo& device, const ExaminationOptions& options) {
  Examination examination{device};
  Examiner examiner(options);
  if (device.available) {
    const Device opened = Device::open(device.name, {.threads = options.threads});
    const device::GpuBackend* gpu = device::GpuBackend::of(opened);
    const std::unique_ptr<device::Survey> survey = device::Backend::of(opened).survey();
    if (gpu == nullptr) examiner.examine_cpu();
    if (survey) examiner.examine_driver(*survey);
    examiner.check_transforms<float>(opened, "fft_f32", f32_error_limit);
    // A device with a survey is judged in f32 alone, as its shaders are.
    if (!survey && (gpu == nullptr || has_f64(gpu->limits())))
      examiner.check_transforms<double>(opened, "fft_f64", f64_error_limit);
  } else if (const auto driver = device::survey_refused(device.name)) {
    examination.device.description = driver->description();
    examination.device.software = driver->is_software();
    examiner.add("opening", Status::fault, device.reason,
                 "argand refuses this device rather than give wrong results.");
    examiner.examine_driver(*driver);
  }
  examination.findings = std::move(examiner).findings();
  return examination;
}

}  // namespace argand::cli
