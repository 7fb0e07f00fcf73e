n64asset_program(build_from_png PER_FILE main.cpp)
target_link_libraries(build_from_png PRIVATE pipeline)
