// What the frozen programs check with. It knows nothing of argand but its exception.
#pragma once

#include <argand/error.hpp>
#include <complex>
#include <cstdlib>
#include <iostream>

/// Ends the program with a failure unless the condition holds.
inline void check(bool condition, const char* what) {
  if (condition) return;
  std::cerr << "Failed: " << what << "\n";
  std::_Exit(EXIT_FAILURE);
}

inline bool near(std::complex<double> actual, std::complex<double> expected, double tolerance = 1e-5) {
  return std::abs(actual - expected) <= tolerance;
}

template <class Call>
bool throws(argand::ErrorCode code, const Call& call) {
  try {
    call();
  } catch (const argand::Error& error) {
    return error.code() == code;
  }
  return false;
}
