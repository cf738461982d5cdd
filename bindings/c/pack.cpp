#include "argand/pack.hpp"

#include "c/boundary.hpp"

namespace argand::c {
namespace {

/// Calls `convert(format, texels, values)` with spans. The caller's constness is the converter's to keep.
template <class Convert>
void with_spans(const argand_pack_options& options, std::int64_t count, const std::uint8_t* texels,
                const void* values, const Convert& convert) {
  const char* name = required(options.format, "format");
  const pack::Format format = options.lowest == 0 && options.highest == 0
                                  ? pack::Format::parse(name)
                                  : pack::Format::parse(name, {options.lowest, options.highest});
  const auto byte_count = static_cast<std::size_t>(element_count({count, 4}));
  if (count == 0) return;
  const std::span bytes(const_cast<std::uint8_t*>(required(texels, "texels")), byte_count);
  const std::size_t numbers = byte_count / 4 * static_cast<std::size_t>(format.channels());
  void* first = const_cast<void*>(required(values, "values"));
  if (is_f64(options.precision))
    return convert(format, bytes, std::span(static_cast<double*>(first), numbers));
  convert(format, bytes, std::span(static_cast<float*>(first), numbers));
}

}  // namespace
}  // namespace argand::c

using namespace argand::c;

argand_status argand_pack(const argand_pack_options* options, std::int64_t count, const void* values,
                          std::uint8_t* texels) {
  return guarded([&] {
    const argand_pack_options read = read_struct(options, "options");
    with_spans(read, count, texels, values, [&](const auto& format, auto bytes, auto numbers) {
      argand::pack::encode(format, numbers, bytes, {.clamp = read.clamp != 0});
    });
  });
}

argand_status argand_unpack(const argand_pack_options* options, std::int64_t count,
                            const std::uint8_t* texels, void* values) {
  return guarded([&] {
    with_spans(
        read_struct(options, "options"), count, texels, values,
        [](const auto& format, auto bytes, auto numbers) { argand::pack::decode(format, bytes, numbers); });
  });
}
