# The library behind it takes far longer to optimise than it ever runs.
add_library(argand_json STATIC EXCLUDE_FROM_ALL json.cpp)
add_library(argand::json ALIAS argand_json)
argand_configure(argand_json)
argand_set_level(argand_json none)
target_link_libraries(argand_json PUBLIC argand::base PRIVATE nlohmann_json::nlohmann_json)
