#include "device/gl/backend.hpp"

#include <algorithm>
#include <array>

#include "device/gl/survey.hpp"

namespace argand::device::gl {
namespace {

/// Past this many shaders, those that no plan uses are dropped: compiling again against the driver's memory.
constexpr std::size_t max_cached_shaders = 256;

std::string text_of(const Session& gl, Enum which) {
  const char* text = gl->GetString(which);
  return text != nullptr ? text : "";
}

}  // namespace

GlBackend::GlBackend(std::string name, std::shared_ptr<const Context> context)
    : context_(std::move(context)), limits_{std::move(name), facts_of(context_->profile()).dialect} {
  const Session gl(*context_);
  renderer_ = text_of(gl, renderer);
  version_ = (facts_of(context_->profile()).is_es ? "" : "OpenGL ") + text_of(gl, version);
}

bool GlBackend::is_software() const {
  constexpr std::array names{"llvmpipe", "softpipe", "SwiftShader", "Software Rasterizer"};
  return std::any_of(names.begin(), names.end(),
                     [&](const char* name) { return renderer_.find(name) != std::string::npos; });
}

std::string GlBackend::complaint_about_namesake() const {
  return "was made with another " + name() +
         " device than the plan; borrow a context once, and use that for both";
}

std::unique_ptr<Survey> GlBackend::survey() const {
  return start_survey(facts_of(context_->profile()).for_draws);
}

void GlBackend::finish() { Session(*context_)->Finish(); }

void GlBackend::enclose(const std::function<void()>& launches) {
  const Session gl(*context_);
  launches();
}

std::shared_ptr<const Shader> GlBackend::shader(const std::string& source, const kernel::Kernel& kernel) {
  const Session turn(*context_);
  if (shaders_.size() > max_cached_shaders) {
    std::erase_if(shaders_, [](const auto& entry) { return entry.second.use_count() <= 1; });
  }
  std::shared_ptr<const Shader>& known = shaders_[source];
  if (!known) known = std::make_shared<Shader>(context_, limits_.dialect, source, kernel);
  return known;
}

}  // namespace argand::device::gl
