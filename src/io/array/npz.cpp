// NumPy's .npz, which is a zip archive of .npy files, through libzip.
#include <zip.h>

#include <memory>

#include "io/array/archive.hpp"
#include "io/array/npy.hpp"
#include "io/encoding.hpp"
#include "io/parsing.hpp"

namespace argand::io {
namespace {

/// The header of an array of numbers with 32 axes is shorter.
constexpr std::uint64_t longest_npy_header = 4096;

class ZipArchive {
 public:
  explicit ZipArchive(Bytes file) {
    zip_error_t error;
    zip_error_init(&error);
    zip_source_t* source = zip_source_buffer_create(file.data(), file.size(), 0, &error);
    if (source != nullptr) zip_.reset(zip_open_from_source(source, ZIP_RDONLY, &error));
    if (zip_) return;
    zip_source_free(source);
    const std::string cause = zip_error_strerror(&error);
    zip_error_fini(&error);
    fail_damaged(cause);
  }

  [[nodiscard]] std::uint64_t count() const { return zip_get_num_entries(zip_.get(), 0); }

  [[nodiscard]] zip_stat_t entry(std::uint64_t index) const {
    zip_stat_t status;
    if (zip_stat_index(zip_.get(), index, 0, &status) != 0) fail_damaged(zip_strerror(zip_.get()));
    return status;
  }

  /// The bytes of an entry from `skipped` on. Its checksum is tested if they reach its end.
  void read(std::uint64_t index, std::size_t skipped, std::span<std::uint8_t> target) const {
    const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(zip_fopen_index(zip_.get(), index, 0),
                                                                  zip_fclose);
    if (!file) fail_damaged(zip_strerror(zip_.get()));
    std::vector<std::uint8_t> spare(skipped + 1);
    if (zip_fread(file.get(), spare.data(), skipped) != static_cast<zip_int64_t>(skipped) ||
        zip_fread(file.get(), target.data(), target.size()) != std::ssize(target) ||
        zip_fread(file.get(), spare.data(), 1) < 0)
      fail_damaged(zip_file_strerror(file.get()));
  }

 private:
  [[noreturn]] static void fail_damaged(std::string_view cause) {
    fail(ErrorCode::bad_file, "the zip archive is cut off or damaged ({})", cause);
  }

  std::unique_ptr<zip_t, decltype(&zip_discard)> zip_{nullptr, zip_discard};
};

NamedArray array_at(const ZipArchive& archive, const zip_stat_t& entry, std::string name) try {
  std::vector<std::uint8_t> start(std::min<std::uint64_t>(entry.size, longest_npy_header));
  archive.read(entry.index, 0, start);
  if (!is_npy(start)) fail(ErrorCode::bad_file, "it is not a .npy file");
  const NpyHeader header = parse_npy_header(start);
  return {name, header.shape, [&archive, entry, header] {
            // Deflate cannot shrink data further than this.
            const auto available = static_cast<Index>(
                std::min<std::uint64_t>(entry.size, 1032 * entry.comp_size) - header.bytes);
            return read_npy_elements(header, available, [&](std::span<std::uint8_t> elements) {
              archive.read(entry.index, header.bytes, elements);
            });
          }};
} catch (const Error& error) {
  return {std::move(name), std::nullopt, [error]() -> Dataset { throw Error(error); }};
}

Dataset decode_npz(const FileToRead& file) {
  const ZipArchive archive(file.bytes);
  if (archive.count() > max_archive_entries)
    fail(ErrorCode::bad_file, "it holds more than the limit of {} arrays", max_archive_entries);
  std::vector<NamedArray> arrays;
  for (std::uint64_t index = 0; index < archive.count(); ++index) {
    const zip_stat_t entry = archive.entry(index);
    const std::string_view name = entry.name;
    if (name.ends_with(".npy"))
      arrays.push_back(array_at(archive, entry, as_utf8(name.substr(0, name.size() - 4))));
  }
  if (arrays.empty()) {
    fail(ErrorCode::bad_file,
         "it is a zip archive without NumPy's arrays; unzip it, or if it is a spreadsheet, save it as CSV");
  }
  Dataset data = read_chosen_array(arrays, file.options);
  data.format = "NumPy archive";
  return data;
}

}  // namespace

extern constinit const FileFormat npz_format{
    .name = ".npz",
    .kind = FileKind::array,
    .recognises = [](const FileToRead& file) { return has_text_at(file.bytes, 0, "PK\3\4"); },
    .read = decode_npz,
    .has_names = true,
};

}  // namespace argand::io
