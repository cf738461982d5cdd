// FFTW itself, where the system has it. It gets back the plans that its MPI library made, and says how its
// wisdom starts.
#pragma once

#include "entry.hpp"

namespace argand::fftw3 {

/// A function of the library of that name ("fftw3f"), or null.
void* real_function(const char* library, const char* name) noexcept;

/// This library may have been installed under FFTW's name.
template <class Function>
Function* other_than(Function* ours, void* found) {
  auto* theirs = reinterpret_cast<Function*>(found);
  return theirs == ours ? nullptr : theirs;
}

}  // namespace argand::fftw3

#define ARGAND_TEXT_NOW(word) #word
#define ARGAND_TEXT(word) ARGAND_TEXT_NOW(word)

/// FFTW's own version of one of our functions, from the library whose name has that ending; or null.
#define REAL_FFTW(ending, name)                                                                           \
  argand::fftw3::other_than(&FFTW(name), argand::fftw3::real_function(ARGAND_TEXT(ARGAND_LIBRARY) ending, \
                                                                      ARGAND_TEXT(FFTW(name))))
