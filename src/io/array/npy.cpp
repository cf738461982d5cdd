// A file is the magic string, two version bytes, the header's length, the header, and the elements. The
// header is a Python literal: {'descr': '<f4', 'fortran_order': False, 'shape': (3, 4), }
#include "io/array/npy.hpp"

#include <charconv>
#include <optional>

#include "io/format.hpp"
#include "io/parsing.hpp"

namespace argand::io {
namespace {

constexpr std::string_view npy_magic = "\x93NUMPY";
constexpr char native_order = std::endian::native == std::endian::little ? '<' : '>';

using Element = NpyHeader::Element;

/// NumPy's letters and names for the types that have no size in them.
constexpr std::pair<std::string_view, std::string_view> type_aliases[]{
    {"?", "b1"},           {"b", "i1"},       {"B", "u1"},        {"h", "i2"},       {"H", "u2"},
    {"i", "i4"},           {"I", "u4"},       {"l", "i8"},        {"L", "u8"},       {"q", "i8"},
    {"Q", "u8"},           {"p", "i8"},       {"P", "u8"},        {"e", "f2"},       {"f", "f4"},
    {"d", "f8"},           {"g", "f16"},      {"F", "c8"},        {"D", "c16"},      {"G", "c32"},
    {"byte", "i1"},        {"ubyte", "u1"},   {"short", "i2"},    {"ushort", "u2"},  {"intc", "i4"},
    {"uintc", "u4"},       {"int", "i8"},     {"uint", "u8"},     {"long", "i8"},    {"longlong", "i8"},
    {"ulonglong", "u8"},   {"half", "f2"},    {"single", "f4"},   {"float", "f8"},   {"double", "f8"},
    {"longdouble", "f16"}, {"csingle", "c8"}, {"complex", "c16"}, {"cdouble", "c16"}};

Element parse_element(std::string_view description) {
  std::string_view type = description;
  const bool swapped = type.starts_with(native_order == '<' ? '>' : '<');
  if (type.find_first_of("<>|=") == 0) type.remove_prefix(1);
  for (const auto& [alias, meant] : type_aliases) {
    if (type == alias) type = meant;
  }
  if (type.starts_with('O') || type == "object") {
    fail(ErrorCode::bad_file,
         "it holds pickled Python objects, which argand does not load; save an array of numbers");
  }
  using enum Number::Kind;
  for (const Number::Kind kind : {boolean, signed_integer, unsigned_integer, floating}) {
    const int smallest = kind == floating ? 2 : 1;
    const int largest = kind == boolean ? 1 : kind == floating ? static_cast<int>(sizeof(long double)) : 8;
    for (int bytes = smallest; bytes <= largest; bytes *= 2) {
      if (type == fmt::format("{}{}", static_cast<char>(kind), bytes) ||
          type == type_name({kind, bytes}, false))
        return {{kind, bytes}, false, swapped};
      if (kind == floating &&
          (type == fmt::format("c{}", 2 * bytes) || type == type_name({kind, bytes}, true)))
        return {{kind, bytes}, true, swapped};
    }
  }
  fail(ErrorCode::bad_file,
       "its type '{:.20}' is not a number that argand reads; convert it with astype(float)", description);
}

class HeaderParser {
 public:
  explicit HeaderParser(std::string_view text) : rest_(text) {}

  NpyHeader parse() {
    std::optional<Element> element;
    std::optional<bool> fortran_order;
    std::optional<Shape> shape;
    expect("{");
    items_until("}", [&] {
      const std::string_view key = string();
      expect(":");
      if (key == "descr") {
        if (accept("["))
          fail(ErrorCode::bad_file, "it holds records with named fields; save one field by itself");
        element = parse_element(string());
      } else if (key == "fortran_order") {
        fortran_order = accept("True");
        if (!*fortran_order) expect("False");
      } else if (key == "shape") {
        shape = tuple();
      } else {
        damaged();
      }
    });
    if (!element || !fortran_order || !shape) damaged();
    return {*element, *fortran_order, *shape};
  }

 private:
  [[noreturn]] static void damaged() { fail(ErrorCode::bad_file, "its .npy header is damaged"); }

  void skip_spaces() { rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\r\n"), rest_.size())); }

  bool accept(std::string_view token) {
    skip_spaces();
    if (!rest_.starts_with(token)) return false;
    rest_.remove_prefix(token.size());
    return true;
  }

  void expect(std::string_view token) {
    if (!accept(token)) damaged();
  }

  template <class Item>
  void items_until(std::string_view closer, const Item& item) {
    while (!accept(closer)) {
      item();
      if (!accept(",")) return expect(closer);
    }
  }

  std::string_view string() {
    const char quote = accept("\"") ? '"' : '\'';
    if (quote == '\'') expect("'");
    const std::size_t length = rest_.find(quote);
    if (length == std::string_view::npos) damaged();
    const std::string_view text = rest_.substr(0, length);
    rest_.remove_prefix(length + 1);
    return text;
  }

  Shape tuple() {
    Shape shape;
    expect("(");
    items_until(")", [&] {
      skip_spaces();
      Index length = 0;
      const auto [end, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), length);
      if (error != std::errc()) damaged();
      rest_.remove_prefix(end - rest_.data());
      accept("L");  // Python 2 marks its long integers.
      shape.push_back(length);
    });
    return shape;
  }

  std::string_view rest_;
};

class NpyEncoder final : public Encoder {
 public:
  explicit NpyEncoder(const FileToWrite& target) : target_(target) {}

  void append(const Dataset& rows, Index rows_before) override {
    if (rows_before == 0)
      target_.file.write(as_bytes(npy_header(target_.shape, rows.number(), rows.is_complex())));
    target_.file.write(rows.span<std::uint8_t>());
  }

 private:
  FileToWrite target_;
};

}  // namespace

bool is_npy(Bytes file) { return has_text_at(file, 0, npy_magic); }

NpyHeader parse_npy_header(Bytes file) {
  const std::uint64_t version = unsigned_at(file, npy_magic.size(), 1, std::endian::little);
  if (version < 1 || version > 3) {
    fail(ErrorCode::bad_file, "it is version {} of .npy, and argand reads versions 1 to 3", version);
  }
  const std::size_t length_bytes = version == 1 ? 2 : 4;
  const std::size_t start = npy_magic.size() + 2 + length_bytes;
  const std::size_t length = unsigned_at(file, npy_magic.size() + 2, length_bytes, std::endian::little);
  if (length > file.size() - start) fail_cut_off();
  NpyHeader header = HeaderParser(as_text(file.subspan(start, length))).parse();
  header.bytes = start + length;
  return header;
}

Dataset read_npy_elements(const NpyHeader& header, Index available,
                          const std::function<void(std::span<std::uint8_t>)>& fill) {
  const Element& element = header.element;
  const Index promised = element_count(header.shape) * element.number.bytes * (element.complex ? 2 : 1);
  if (promised > available) {
    fail(ErrorCode::bad_file, "the file is cut off: its shape {} needs {} bytes, and {} are there",
         to_string(header.shape), promised, available);
  }
  Dataset data(header.fortran_order ? reversed(header.shape) : header.shape, element.number, element.complex);
  data.format = "NumPy array";
  fill(data.span<std::uint8_t>());
  if (element.swapped) swap_bytes(data);
  if (header.fortran_order) return transposed(data);
  return data;
}

Dataset decode_npy(Bytes file) {
  const NpyHeader header = parse_npy_header(file);
  const Bytes payload = file.subspan(header.bytes);
  Dataset data = read_npy_elements(header, std::ssize(payload), [&](std::span<std::uint8_t> elements) {
    std::copy_n(payload.begin(), elements.size(), elements.begin());
  });
  if (const Bytes rest = payload.subspan(data.span<std::uint8_t>().size()); !rest.empty()) {
    data.remarks.push_back(is_npy(rest)
                               ? "more arrays follow in the file, and only the first is read"
                               : fmt::format("the {} bytes after the array are not read", rest.size()));
  }
  return data;
}

std::string npy_header(const Shape& shape, Number number, bool complex) {
  std::string header =
      fmt::format("{{'descr': '{}{}{}', 'fortran_order': False, 'shape': {}, }}", native_order,
                  complex ? 'c' : static_cast<char>(number.kind), number.bytes * (complex ? 2 : 1),
                  shape.size() == 1 ? fmt::format("({},)", shape[0]) : to_string(shape));
  // Spaces and a newline bring the elements to a multiple of 64 bytes, so that they can be mapped.
  const Index start = std::ssize(npy_magic) + 4;
  header.resize(round_up(start + std::ssize(header) + 1, 64) - start, ' ');
  header.back() = '\n';
  const std::string version_and_length{1, 0, static_cast<char>(header.size()),
                                       static_cast<char>(header.size() >> 8)};
  return std::string(npy_magic).append(version_and_length).append(header);
}

extern constinit const FileFormat npy_format{
    .name = ".npy",
    .kind = FileKind::array,
    .extensions = {".npy"},
    .recognises = [](const FileToRead& file) { return is_npy(file.bytes); },
    .read = [](const FileToRead& file) { return decode_npy(file.bytes); },
    .encoder = make_encoder<NpyEncoder>,
};

}  // namespace argand::io
