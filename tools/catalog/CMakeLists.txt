n64asset_find(pugixml HEADER pugixml.hpp LIBRARY pugixml PACKAGE libpugixml-dev)
n64asset_find(yaml-cpp HEADER yaml-cpp/yaml.h LIBRARY yaml-cpp PACKAGE libyaml-cpp-dev)
n64asset_find(libmd HEADER md5.h LIBRARY md PACKAGE libmd-dev)

n64asset_library(catalog)
target_link_libraries(catalog PUBLIC n64texconv n64rom
                              PRIVATE n64asset_dep::pugixml n64asset_dep::yaml-cpp n64asset_dep::libmd)
