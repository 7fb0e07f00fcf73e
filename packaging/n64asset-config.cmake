include(${CMAKE_CURRENT_LIST_DIR}/n64asset-targets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/n64asset-textures.cmake)
