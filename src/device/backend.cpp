#include "device/backend.hpp"

#include "device/survey.hpp"

namespace argand::device {

std::string Backend::complaint_about_namesake() const {
  return "was made with another " + name() + " device than the plan; use one for both";
}

std::unique_ptr<Survey> Backend::survey() const { return nullptr; }

}  // namespace argand::device
