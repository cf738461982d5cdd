// Zip archives are recognised only to say what to do with one.
#include "io/format.hpp"
#include "io/parsing.hpp"

namespace argand::io {

extern constinit const FileFormat zip_format{
    .name = "zip",
    .kind = FileKind::array,
    .recognises = [](const FileToRead& file) { return has_text_at(file.bytes, 0, "PK\3\4"); },
    .read = [](const FileToRead&) -> Dataset {
      fail(ErrorCode::bad_file,
           "it is a zip archive; if it is an .npz, unzip it and name one of its .npy files, and if it is a "
           "spreadsheet, save it as CSV");
    },
    .is_listed = false,
};

}  // namespace argand::io
