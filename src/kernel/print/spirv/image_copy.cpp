#include "kernel/print/spirv/shader.hpp"

namespace argand::kernel {

std::string print_spirv(const ImageCopy& copy) {
  using namespace spirv;
  using enum ImageFormat;
  constexpr Word two_dimensions = 1, without_sampler = 2;
  constexpr ImageFormat formats[2][3]{{r32f, rg32f, rgba32f}, {r16f, rg16f, rgba16f}};
  const ImageFormat format = formats[copy.is_half ? 1 : 0][copy.channels / 2];

  Module module;
  if (format >= rg32f) module.require(Capability::extended_formats);
  const Id word = module.integer();
  const Id real = module.real();
  const Id image = module.image(
      0, module.type(Code::type_image,
                     {real, two_dimensions, 0, 0, 0, without_sampler, static_cast<Word>(format)}));
  const Id buffer = module.buffer(1, real, sizeof(float), !copy.to_image, true);
  const Id texel = module.value(
      Code::i_add, word, {module.with(Code::i_mul, module.group(), ImageCopy::threads), module.thread()});
  const Id end = module.begin_branch(
      module.value(Code::s_less, module.boolean(), {texel, module.whole(copy.width * copy.height)}));
  const Id place = module.value(
      Code::composite_construct, module.vector(word, 2),
      {module.with(Code::u_mod, texel, copy.width), module.with(Code::u_div, texel, copy.width)});
  const auto number = [&](Word channel) {
    const Id index = module.with(Code::i_add, module.with(Code::i_mul, texel, copy.channels), channel);
    return module.pointer(StorageClass::storage_buffer, real, {buffer, module.whole(0), index});
  };
  if (copy.to_image) {
    Words channels(4, module.number(0));
    for (Word channel = 0; channel < copy.channels; ++channel)
      channels[channel] = module.value(Code::load, real, {number(channel)});
    module.statement(
        Code::image_write,
        {image, place, module.value(Code::composite_construct, module.vector(real, 4), channels)});
  } else {
    const Id channels = module.value(Code::image_read, module.vector(real, 4), {image, place});
    for (Word channel = 0; channel < copy.channels; ++channel)
      module.statement(Code::store,
                       {number(channel), module.value(Code::composite_extract, real, {channels, channel})});
  }
  module.end_branch(end);
  return module.finish(ImageCopy::threads);
}

}  // namespace argand::kernel
