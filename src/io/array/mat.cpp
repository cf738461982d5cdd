// MATLAB's .mat, of versions 4 to 7.3, through matio.
#include <matio.h>

#include <cstring>
#include <memory>
#include <mutex>

#include "base/text.hpp"
#include "io/array/archive.hpp"
#include "io/encoding.hpp"
#include "io/parsing.hpp"

namespace argand::io {
namespace {

/// How deeply the fields of structures are looked for.
constexpr int deepest_field = 8;

using Variable = std::unique_ptr<matvar_t, decltype(&Mat_VarFree)>;

/// matio has one log for the process, and tells only there of some damage. HDF5 may not run on two threads.
std::mutex matio_mutex;
std::string matio_complaint;

void check_matio(bool succeeded) {
  if (succeeded && matio_complaint.empty()) return;
  const std::string cause =
      matio_complaint.empty() ? "no reason given" : matio_complaint.substr(0, matio_complaint.find('\n'));
  fail(ErrorCode::bad_file, "the MATLAB file is cut off or damaged ({})", as_utf8(cause));
}

std::optional<Number> number_in(const matvar_t& variable) {
  constexpr std::pair<matio_classes, Number> classes[]{
      {MAT_C_DOUBLE, number_of<double>},      {MAT_C_SINGLE, number_of<float>},
      {MAT_C_INT8, number_of<std::int8_t>},   {MAT_C_UINT8, number_of<std::uint8_t>},
      {MAT_C_INT16, number_of<std::int16_t>}, {MAT_C_UINT16, number_of<std::uint16_t>},
      {MAT_C_INT32, number_of<std::int32_t>}, {MAT_C_UINT32, number_of<std::uint32_t>},
      {MAT_C_INT64, number_of<std::int64_t>}, {MAT_C_UINT64, number_of<std::uint64_t>}};
  for (const auto& [type, number] : classes) {
    if (type == variable.class_type && variable.dims != nullptr) return number;
  }
  return std::nullopt;
}

/// MATLAB has no array of one axis: its vectors are a row or a column.
Shape shape_in(const matvar_t& variable) {
  Shape shape;
  for (int axis = 0; axis < variable.rank; ++axis) shape.push_back(static_cast<Index>(variable.dims[axis]));
  return shape.size() == 2 && (shape[0] == 1 || shape[1] == 1) ? Shape{element_count(shape)} : shape;
}

Dataset elements_of(const matvar_t& variable) {
  const std::optional<Number> number = number_in(variable);
  check_matio(number.has_value());
  Dataset data(reversed(shape_in(variable)), *number, variable.isComplex != 0);
  const std::span<std::uint8_t> to = data.span<std::uint8_t>();
  if (to.empty()) return data;
  const auto size = static_cast<std::size_t>(number->bytes);
  const std::size_t count = element_count(data.shape());
  check_matio(variable.data != nullptr && variable.nbytes == count * size);
  if (variable.isComplex == 0) {
    std::memcpy(to.data(), variable.data, to.size());
  } else {
    const auto& parts = *static_cast<const mat_complex_split_t*>(variable.data);
    for (std::size_t i = 0; i < 2 * count; ++i)
      std::memcpy(&to[i * size], static_cast<const char*>(i % 2 == 0 ? parts.Re : parts.Im) + i / 2 * size,
                  size);
  }
  if (data.shape().size() > 1) return transposed(data);
  return data;
}

class MatFile {
 public:
  explicit MatFile(std::string path) : path_(std::move(path)) {
    matio_complaint.clear();
    Mat_LogInitFunc("argand", [](int level, auto* message) {  // Later versions make it const.
      if (level <= MATIO_LOG_LEVEL_CRITICAL && matio_complaint.empty()) matio_complaint = message;
    });
    open();
    while (const Variable variable{Mat_VarReadNextInfo(file_.get()), Mat_VarFree}) {
      // Objects keep their contents in a last variable without a name.
      if (variable->name != nullptr && variable->name[0] != 0) add(*variable, variable->name, {});
    }
    check_matio(true);
  }

  std::vector<NamedArray> arrays;

 private:
  void open() {
    file_.reset(Mat_Open(path_.c_str(), MAT_ACC_RDONLY));
    check_matio(file_ != nullptr);
  }

  /// `fields` lead from the variable `name` to this one.
  void add(matvar_t& variable, const std::string& name, const std::vector<std::size_t>& fields,
           const std::string& label = "") {
    if (arrays.size() == max_archive_entries)
      fail(ErrorCode::bad_file, "it holds more than the limit of {} arrays", max_archive_entries);
    const std::string full_name = as_utf8(name + label);
    if (number_in(variable))
      return arrays.push_back({full_name, shape_in(variable), [=, this] { return read(name, fields); }});
    if (variable.class_type != MAT_C_STRUCT || variable.dims == nullptr || shape_in(variable) != Shape{1} ||
        std::ssize(fields) == deepest_field) {
      return arrays.push_back({full_name, std::nullopt, [full_name]() -> Dataset {
                                 fail(ErrorCode::unsupported,
                                      "'{}' is text, a cell array, a sparse matrix or an object; save it as "
                                      "a full array of numbers",
                                      full_name);
                               }});
    }
    char* const* names = Mat_VarGetStructFieldnames(&variable);
    for (std::size_t i = 0; names != nullptr && i < Mat_VarGetNumberOfFields(&variable); ++i) {
      std::vector<std::size_t> deeper = fields;
      deeper.push_back(i);
      if (matvar_t* field = Mat_VarGetStructFieldByIndex(&variable, i, 0))
        add(*field, name, deeper, label + "." + names[i]);
    }
  }

  Dataset read(const std::string& name, const std::vector<std::size_t>& fields) {
    open();  // On Windows, matio 1.5.28 finds nothing more in a file once it has read a long compressed
             // array.
    const Variable variable{Mat_VarRead(file_.get(), name.c_str()), Mat_VarFree};
    matvar_t* found = variable.get();
    for (const std::size_t field : fields)
      found = found == nullptr ? nullptr : Mat_VarGetStructFieldByIndex(found, field, 0);
    check_matio(found != nullptr);
    return elements_of(*found);
  }

  std::string path_;
  const std::scoped_lock<std::mutex> lock_{matio_mutex};
  std::unique_ptr<mat_t, decltype(&Mat_Close)> file_{nullptr, Mat_Close};
};

bool has_mat_header(Bytes file) {
  return has_text_at(file, 0, "MATLAB ") && (has_text_at(file, 126, "IM") || has_text_at(file, 126, "MI"));
}

/// matio fills in zeros for what a file of version 5 to 7 lacks. Each of its variables starts with its
/// length.
void check_mat_length(Bytes file) {
  const std::endian order = has_text_at(file, 126, "IM") ? std::endian::little : std::endian::big;
  if (!has_mat_header(file) || unsigned_at(file, 124, 2, order) != 0x100) return;
  std::size_t end = 128;
  while (end + 8 <= file.size()) end += 8 + unsigned_at(file, end + 4, 4, order);
  if (end > file.size()) fail_cut_off();
}

Dataset decode_mat(const FileToRead& file) {
  if (file.path == "-" || file.owner == nullptr || !file.owner->is_mapped())
    fail(ErrorCode::unsupported,
         "a MATLAB file cannot be read from a pipe or from standard input; name the file");
  check_mat_length(file.bytes);
  Dataset data = read_chosen_array(MatFile(std::string(file.path)).arrays, file.options);
  data.format = "MATLAB";
  return data;
}

}  // namespace

extern constinit const FileFormat mat_format{
    .name = ".mat",
    .kind = FileKind::array,
    // Version 4 has no signature, but its first number is below 5000.
    .recognises =
        [](const FileToRead& file) {
          return has_mat_header(file.bytes) ||
                 (lowercase(file.path).ends_with(".mat") &&
                  (has_text_at(file.bytes, 2, {"\0\0", 2}) || has_text_at(file.bytes, 0, {"\0\0", 2})));
        },
    .read = decode_mat,
    .has_names = true,
};

}  // namespace argand::io
