// Wisdom in FFTW's own format:
//
//     (fftw-3.3.10 fftw_wisdom #x... #x... #x... #x...      the version, and a digest of that build's methods
//       (NAME NUMBER #x... #x... #x... #x... #x... #x... #x...)      a method, three flags, and the digest of
//       a problem
//     )
//
// argand needs none, but a program's took hours to gather, so FFTW's entries are kept and exported. argand
// adds one for each problem that it plans, for FFTW_WISDOM_ONLY. Those have the method TIMEOUT, which every
// FFTW accepts.
#pragma once

#include <cstdint>
#include <functional>
#include <mutex>
#include <set>
#include <string>

namespace argand::fftw3 {

class Wisdom {
 public:
  /// `name` is "fftw_wisdom" or "fftwf_wisdom".
  explicit Wisdom(std::string name) : name_(std::move(name)) {}

  /// Returns whether a plan may be made with these flags of FFTW's, and if so notes that it was. With any of
  /// FFTW's own entries it may, since there is no telling what problems those are for.
  bool allows(const std::string& problem, unsigned flags);

  /// Adds the entries of the list that `read` spells, and reads nothing after it. Returns false, and changes
  /// nothing, if that is no wisdom of this precision, or is from another build of FFTW than the entries so
  /// far.
  bool import_from(const std::function<int()>& read);

  /// `fresh_heading` gives the first line, unless FFTW's own entries came with one.
  std::string text(const std::function<std::string()>& fresh_heading);

  void forget();

 private:
  std::string name_;
  std::mutex mutex_;
  /// Empty without FFTW's own entries.
  std::string heading_;
  std::set<std::string> entries_;
};

/// Never destroyed, since programs export their wisdom as they exit.
template <class Real>
Wisdom& wisdom_of() {
  static auto* const wisdom = new Wisdom(sizeof(Real) == sizeof(float) ? "fftwf_wisdom" : "fftw_wisdom");
  return *wisdom;
}

}  // namespace argand::fftw3
