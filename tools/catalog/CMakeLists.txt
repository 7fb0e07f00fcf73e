n64asset_find(pugixml HEADER pugixml.hpp LIBRARY pugixml PACKAGE libpugixml-dev)
n64asset_find(libyaml HEADER yaml.h LIBRARY yaml PACKAGE libyaml-dev)
n64asset_find(libmd HEADER md5.h LIBRARY md PACKAGE libmd-dev)

n64asset_library(catalog)
target_link_libraries(catalog PUBLIC n64texconv n64rom
                              PRIVATE n64asset_dep::pugixml n64asset_dep::libyaml n64asset_dep::libmd)
