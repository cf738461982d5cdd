// OpenEXR, through its own library. The parts of a file are the pages of a stack.
#include <Iex.h>
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputPart.h>
#include <ImfMultiPartInputFile.h>
#include <ImfMultiPartOutputFile.h>
#include <ImfOutputPart.h>
#include <ImfPartType.h>
#include <ImfStdIO.h>

#include <cmath>

#include "io/encoding.hpp"
#include "io/parsing.hpp"
#include "io/raster/raster_encoder.hpp"
#include "io/table/lines.hpp"

namespace argand::io {
namespace {

/// The library takes memory for each row and tile before it reads any.
constexpr int longest_exr_side = 1 << 20;
constexpr int longest_exr_tile = 4096;

class ExrSource final : public Imf::IStream {
 public:
  explicit ExrSource(Bytes file) : IStream("it"), file_(as_text(file)) {}

  bool read(char* target, int count) override {
    if (count < 0 || position_ > file_.size() || static_cast<std::size_t>(count) > file_.size() - position_)
      throw Iex::InputExc("Its end comes early.");
    position_ += file_.copy(target, count, position_);
    return position_ < file_.size();
  }
  std::uint64_t tellg() override { return position_; }
  void seekg(std::uint64_t position) override { position_ = position; }

 private:
  std::string_view file_;
  std::uint64_t position_ = 0;
};

/// The file sorts them by name. Here each layer has R, G, B and A in that order, and those without a layer
/// lead.
std::vector<std::string> channel_names(const Imf::ChannelList& channels) {
  std::vector<std::string> names;
  for (auto channel = channels.begin(); channel != channels.end(); ++channel) {
    if (channel.channel().xSampling != 1 || channel.channel().ySampling != 1)
      fail(ErrorCode::unsupported, "its channel {} is subsampled; save it as RGB",
           quote(as_utf8(channel.name())));
    names.emplace_back(channel.name());
  }
  std::ranges::stable_sort(names, {}, [](const std::string& name) {
    const std::size_t start = name.rfind('.') + 1;
    const std::size_t rank =
        name.size() == start + 1 ? std::string_view("RGBXYZA").find(name.back()) : std::string::npos;
    return std::pair(name.substr(0, start), name.substr(start) == "Z" ? 7 : rank);
  });
  return names;
}

/// `page` has (rows, columns, channels) of `type`.
Imf::FrameBuffer frame_of(const void* page, Imf::PixelType type, const std::vector<std::string>& names,
                          const Imath::Box2i& window) {
  Imf::FrameBuffer frame;
  const std::size_t bytes = type == Imf::HALF ? 2 : 4;
  for (std::size_t i = 0; i < names.size(); ++i)
    frame.insert(names[i], Imf::Slice::Make(type, static_cast<const char*>(page) + i * bytes, window,
                                            names.size() * bytes));
  return frame;
}

Dataset read_part(Imf::MultiPartInputFile& file, int index) {
  const Imf::Header& header = file.header(index);
  if (header.hasType() && Imf::isDeepData(header.type()))
    fail(ErrorCode::unsupported, "it is a deep picture, with several samples in a pixel; flatten it");
  if (!file.partComplete(index)) fail_cut_off();
  const std::vector<std::string> names = channel_names(header.channels());
  const Imath::Box2i window = header.dataWindow();
  Dataset page =
      Dataset::of<float>(picture_shape(window.size().y + 1, window.size().x + 1, std::ssize(names)));
  Imf::InputPart part(file, index);
  part.setFrameBuffer(frame_of(page.span<float>().data(), Imf::FLOAT, names, window));
  part.readPixels(window.min.y, window.max.y);
  page.medium = Medium::picture;
  const std::string order = as_utf8(join_texts(names, ", "));
  if (names.size() > 1 && order != "R, G, B" && order != "R, G, B, A" && order != "Y, A")
    page.remarks.push_back("its channels are " + order);
  return page;
}

Dataset decode_exr(Bytes bytes) try {
  Imf::Header::setMaxImageSize(longest_exr_side, longest_exr_side);
  Imf::Header::setMaxTileSize(longest_exr_tile, longest_exr_tile);
  ExrSource source(bytes);
  Imf::MultiPartInputFile file(source, 0, false);
  std::vector<Dataset> pages;
  for (int part = 0; part < file.parts(); ++part) pages.push_back(read_part(file, part));
  return stacked(std::move(pages));
} catch (const Iex::BaseExc& error) {
  fail(ErrorCode::bad_file, "the OpenEXR file is cut off or damaged ({})", as_utf8(error.what()));
}

std::vector<std::string> names_for(Index channels) {
  if (channels <= 2)
    return channels == 1 ? std::vector<std::string>{"Y"} : std::vector<std::string>{"Y", "A"};
  std::vector<std::string> names;
  for (Index i = 0; i < channels; ++i)
    names.push_back(channels <= 4 ? std::string(1, "RGBA"[i]) : fmt::format("band{:05}", i + 1));
  return names;
}

std::vector<Imath::half> halves_of(std::span<const float> values) {
  std::vector<Imath::half> halves(values.begin(), values.end());
  for (std::size_t i = 0; i < halves.size(); ++i) {
    if (halves[i].isInfinity() && std::isfinite(values[i]))
      fail(ErrorCode::unsupported, "the result reaches {:.4g}, and floats of 16 bits end at 65504",
           values[i]);
  }
  return halves;
}

void write_exr(const FileToWrite& target, const Dataset& samples) try {
  const Shape& shape = samples.shape();
  if (std::max(shape[1], shape[2]) > longest_exr_side)
    fail(ErrorCode::unsupported, "its sides can be at most {}", longest_exr_side);
  const Imf::PixelType type = target.bit_depth == 16 ? Imf::HALF : Imf::FLOAT;
  const std::vector<std::string> names = names_for(shape[3]);
  std::vector<Imf::Header> headers;
  for (Index page = 0; page < shape[0]; ++page) {
    Imf::Header& header = headers.emplace_back(static_cast<int>(shape[2]), static_cast<int>(shape[1]));
    header.setType(Imf::SCANLINEIMAGE);
    if (shape[0] > 1) header.setName(fmt::format("page{}", page + 1));
    for (const std::string& name : names) header.channels().insert(name, Imf::Channel(type));
  }
  Imf::StdOSStream stream;
  {
    Imf::MultiPartOutputFile file(stream, headers.data(), static_cast<int>(shape[0]), false, 0);
    const Index size = shape[1] * shape[2] * shape[3];
    for (int page = 0; page < shape[0]; ++page) {
      const std::span<const float> values = samples.span<float>().subspan(page * size, size);
      const std::vector<Imath::half> halves =
          type == Imf::HALF ? halves_of(values) : std::vector<Imath::half>();
      Imf::OutputPart part(file, page);
      part.setFrameBuffer(
          frame_of(type == Imf::HALF ? static_cast<const void*>(halves.data()) : values.data(), type, names,
                   headers[page].dataWindow()));
      part.writePixels(static_cast<int>(shape[1]));
    }
  }
  target.file.write(as_bytes(stream.str()));
} catch (const Iex::BaseExc& error) {
  fail(ErrorCode::io, "OpenEXR failed ({})", error.what());
}

}  // namespace

extern constinit const FileFormat exr_format{
    .name = "OpenEXR",
    .kind = FileKind::raster,
    .extensions = {".exr"},
    .recognises = [](const FileToRead& file) { return has_text_at(file.bytes, 0, "\x76\x2f\x31\x01"); },
    .read = [](const FileToRead& file) { return decode_exr(file.bytes); },
    .encoder = [](const FileToWrite& target) { return raster_encoder(target, write_exr); },
    .holds = is_raster_shape,
    .shape_rule = "an OpenEXR has rows and columns, with parts before them or channels after them",
    .bit_depths = {16, 32},
    .usual_bit_depth = 32,
};

}  // namespace argand::io
