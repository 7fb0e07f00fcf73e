n64asset_program(extract main.cpp)
target_link_libraries(extract PRIVATE commands)
