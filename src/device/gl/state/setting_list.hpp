#pragma once

#include <algorithm>
#include <string>

#include "device/gl/state/settings.hpp"

namespace argand::device::gl {

/// OpenGL's boolean.
using Flag = unsigned char;

inline Name name_in(double number) { return static_cast<Name>(number); }
inline int integer_in(double number) { return static_cast<int>(number); }

/// Builds the settings of one context.
class SettingList {
 public:
  SettingList(const Api& api, const Version& offered) : gl(api), has_(offered) {}

  template <class Signature>
  [[nodiscard]] Function<Signature> function(const char* name, const std::string& ending = "") const {
    return {gl.driver, name, gl.driver.find((name + ending).c_str())};
  }

  /// Calls `query(T*)` for the numbers of a value.
  template <class T = int, class Query>
  static StateValue ask(const Query& query) {
    std::array<T, 4> numbers{};
    query(numbers.data());
    StateValue value{};
    std::copy(numbers.begin(), numbers.end(), value.begin());
    return value;
  }

  /// Reads state that `glGetIntegerv` tells.
  [[nodiscard]] std::function<StateValue()> integers(Enum which) const;

  /// State that `setter(target, value)` sets.
  void add(Enum query, const char* setter, Enum target, std::optional<double> wanted = {});

  void disable(Enum capability);

  /// The same for the first draw buffer or viewport alone, as the plain call would level them all.
  void disable_first(Enum capability, const std::optional<std::string>& ending);

  /// How the names of a feature's functions end, if the context has it.
  [[nodiscard]] std::optional<std::string> suffix(int desktop, int es, std::string_view extension) const;

  const Api& gl;
  Settings settings;

 private:
  const Version& has_;
};

}  // namespace argand::device::gl
