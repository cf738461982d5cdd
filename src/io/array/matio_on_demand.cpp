// matio brings HDF5, and that brings curl and its ciphers. Loading them would take a third of the time that
// the command needs to start, so for programs these stand in for matio's functions, and load it at the first
// call. Its header is left out, since its versions differ in which pointers are const.
#include <cstddef>

#include "base/error.hpp"
#include "base/os/shared_library.hpp"

namespace {

template <class Function>
Function* from_matio(Function& /*stand_in*/, const char* name) try {
  static const argand::os::SharedLibrary matio(argand::os::library_file("matio", ARGAND_MATIO_VERSION));
  return reinterpret_cast<Function*>(matio.symbol(name));
} catch (const argand::Error& error) {
  argand::fail(argand::ErrorCode::unsupported, "MATLAB's files need the library matio: {}", error.what());
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): the names are matio's.
extern "C" {
int Mat_LogInitFunc(const char* program, void (*log)(int, char*)) {
  return from_matio(Mat_LogInitFunc, __func__)(program, log);
}
void* Mat_Open(const char* path, int mode) { return from_matio(Mat_Open, __func__)(path, mode); }
int Mat_Close(void* file) { return from_matio(Mat_Close, __func__)(file); }
void* Mat_VarReadNextInfo(void* file) { return from_matio(Mat_VarReadNextInfo, __func__)(file); }
void* Mat_VarRead(void* file, const char* name) { return from_matio(Mat_VarRead, __func__)(file, name); }
void Mat_VarFree(void* variable) { from_matio(Mat_VarFree, __func__)(variable); }
unsigned Mat_VarGetNumberOfFields(void* variable) {
  return from_matio(Mat_VarGetNumberOfFields, __func__)(variable);
}
char* const* Mat_VarGetStructFieldnames(const void* variable) {
  return from_matio(Mat_VarGetStructFieldnames, __func__)(variable);
}
void* Mat_VarGetStructFieldByIndex(void* variable, std::size_t field, std::size_t index) {
  return from_matio(Mat_VarGetStructFieldByIndex, __func__)(variable, field, index);
}
}
// NOLINTEND(readability-identifier-naming)
