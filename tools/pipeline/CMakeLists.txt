n64asset_find(xxhash HEADER xxhash.h LIBRARY xxhash PACKAGE libxxhash-dev)
n64asset_find(nlohmann-json HEADER nlohmann/json.hpp PACKAGE nlohmann-json3-dev)
find_package(Threads REQUIRED)

n64asset_library(pipeline)

# The gallery's page, as one string in the program.
foreach(part html css js)
    file(READ src/gallery/page.${part} ${part})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS src/gallery/page.${part})
endforeach()
string(REPLACE "/* page.css */" "${css}" html "${html}")
string(REPLACE "/* page.js */" "${js}" html "${html}")
file(CONFIGURE OUTPUT generated/gallery_page.inc CONTENT "R\"page(@html@)page\"\n" @ONLY)
target_include_directories(pipeline PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)

target_link_libraries(pipeline PUBLIC catalog
                               PRIVATE n64asset_dep::xxhash n64asset_dep::nlohmann-json
                                       Threads::Threads)
