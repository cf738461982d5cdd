// Devices, and the arrays on them.
#include <climits>

#include "c/boundary.hpp"

using namespace argand::c;

argand_status argand_device_open(const char* name, const argand_device_options* options,
                                 argand_device** device) {
  return created(device, "device", [&] {
    const std::int64_t threads = options == nullptr ? 0 : read_struct(options, "options").threads;
    return new argand_device{argand::Device::open(
        required(name, "name"),
        {.threads = static_cast<int>(std::clamp<std::int64_t>(threads, INT_MIN, INT_MAX))})};
  });
}

void argand_device_destroy(argand_device* device) { delete device; }

const char* argand_device_name(const argand_device* device) {
  return device == nullptr ? "" : device->name.c_str();
}

const char* argand_device_description(const argand_device* device) {
  return device == nullptr ? "" : device->description.c_str();
}

argand_status argand_list_devices(argand_device_visitor* visit, void* user) {
  return guarded([&] {
    required(visit, "visit");
    for (const argand::DeviceInfo& device : argand::devices()) {
      visit(user, device.name.c_str(), device.available ? 1 : 0,
            (device.available ? device.description : device.reason).c_str());
    }
  });
}

argand_status argand_array_create(const argand_device* device, argand_type type, std::int64_t rank,
                                  const std::int64_t* shape, argand_array** array) {
  return created(array, "array", [&] {
    const ElementType element = read_type(type, "type");
    return new argand_array{element,
                            {required(device, "device")->device, element, read_shape(rank, shape, "shape")}};
  });
}

void argand_array_destroy(argand_array* array) { delete array; }

argand_status argand_array_write(argand_array* array, const void* data, const std::int64_t* strides) {
  return guarded([&] {
    const argand::Shape& shape = required(array, "array")->storage.shape();
    array->storage.write(required(data, "data"), shape, read_strides(shape, strides));
  });
}

argand_status argand_array_read(const argand_array* array, void* data, const std::int64_t* strides) {
  return guarded([&] {
    const argand::Shape& shape = required(array, "array")->storage.shape();
    array->storage.read(required(data, "data"), shape, read_strides(shape, strides));
  });
}
