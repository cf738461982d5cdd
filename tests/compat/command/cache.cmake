# Each line gets a cache in its own folder, so that `tune` leaves the user's profile alone.
if(ARGAND_BUILD_COMMAND)
  set_property(TEST compat_command APPEND PROPERTY ENVIRONMENT ARGAND_CACHE_DIR=cache)
endif()
