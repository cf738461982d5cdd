#include "device/gl/state/setting_list.hpp"

#include <fmt/core.h>

namespace argand::device::gl {

std::function<StateValue()> SettingList::integers(Enum which) const {
  return [&api = gl, which] { return ask([&](int* to) { api.GetIntegerv(which, to); }); };
}

void SettingList::add(Enum query, const char* setter, Enum target, std::optional<double> wanted) {
  settings.push_back({integers(query),
                      [set = function<void(Enum, unsigned)>(setter), target](const StateValue& value) {
                        set(target, static_cast<unsigned>(value[0]));
                      },
                      wanted ? std::optional(StateValue{*wanted}) : std::nullopt});
}

void SettingList::disable(Enum capability) {
  settings.push_back({[capability, is_on = function<Flag(Enum)>("glIsEnabled")] {
                        return StateValue{1.0 * is_on(capability)};
                      },
                      [capability, &api = gl, enable = function<void(Enum)>("glEnable")](
                          const StateValue& value) { (value[0] != 0 ? enable : api.Disable)(capability); },
                      StateValue{}});
}

void SettingList::disable_first(Enum capability, const std::optional<std::string>& ending) {
  if (!ending) return disable(capability);
  settings.push_back({[capability, is_on = function<Flag(Enum, unsigned)>("glIsEnabledi", *ending)] {
                        return StateValue{1.0 * is_on(capability, 0)};
                      },
                      [capability, enable = function<void(Enum, unsigned)>("glEnablei", *ending),
                       disable = function<void(Enum, unsigned)>("glDisablei", *ending)](
                          const StateValue& value) { (value[0] != 0 ? enable : disable)(capability, 0); },
                      StateValue{}});
}

std::optional<std::string> SettingList::suffix(int desktop, int es, std::string_view extension) const {
  if (has_.has(desktop, es)) return "";
  for (const std::string vendor : {"ARB", "OES", "EXT", "ANGLE", "NV"}) {
    if (has_.has(fmt::format("GL_{}_{}", vendor, extension).c_str())) return vendor == "ARB" ? "" : vendor;
  }
  return std::nullopt;
}

}  // namespace argand::device::gl
