// Debian's VkFFT spells out glslang's table of limits as an older glslang had it, which does not compile. So
// it is given a type that takes any such list, and stands for glslang's own defaults.
#pragma once

#include <glslang/Include/glslang_c_interface.h>
#include <glslang/Public/resource_limits_c.h>

#include <initializer_list>

struct DefaultResources {
  struct Entry {
    Entry(int /*limit*/) {}
    Entry(std::initializer_list<int> /*limits*/) {}
  };

  DefaultResources(std::initializer_list<Entry> /*entries*/) {}
  const glslang_resource_t* operator&() const { return glslang_default_resource(); }
};

#define VKFFT_BACKEND 0
#define glslang_resource_t DefaultResources  // NOLINT(readability-identifier-naming)
#include <vkFFT.h>
#undef glslang_resource_t
