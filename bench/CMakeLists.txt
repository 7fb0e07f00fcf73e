# One Google Benchmark program for each *_bench.cpp: the libraries' entry points.
n64asset_find(benchmark HEADER benchmark/benchmark.h PACKAGE libbenchmark-dev)
find_package(benchmark REQUIRED)

add_custom_target(benchmarks)
file(GLOB sources CONFIGURE_DEPENDS *_bench.cpp)
foreach(source IN LISTS sources)
    cmake_path(GET source STEM target)
    add_executable(${target} ${source})
    add_dependencies(benchmarks ${target})
    n64asset_defaults(${target})
    target_link_libraries(${target} PRIVATE n64texconv n64rom benchmark::benchmark_main)
    set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bench)
endforeach()
