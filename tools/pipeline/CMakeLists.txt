n64asset_find(xxhash HEADER xxhash.h LIBRARY xxhash PACKAGE libxxhash-dev)
n64asset_find(nlohmann-json HEADER nlohmann/json.hpp PACKAGE nlohmann-json3-dev)
find_package(Threads REQUIRED)

n64asset_library(pipeline)
target_link_libraries(pipeline PUBLIC catalog
                               PRIVATE n64asset_dep::xxhash n64asset_dep::yaml-cpp n64asset_dep::nlohmann-json
                                       Threads::Threads)
