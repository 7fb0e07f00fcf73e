# The settings that all of our targets share.

function(n64asset_defaults target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)
    # Fused multiply-add rounds differently, and our bytes may not depend on the processor.
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wshadow -Wno-missing-field-initializers -ffp-contract=off
                                             -fno-math-errno -ffunction-sections -fdata-sections)
    # At -O3, GCC 12 sees overruns in std::string and std::vector that are not there.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict -Wno-stringop-overread>)
    target_link_libraries(${target} PRIVATE $<BUILD_INTERFACE:n64asset_support>)
    if(N64ASSET_WERROR)
        target_compile_options(${target} PRIVATE -Werror)
    endif()
    if(N64ASSET_SANITIZE)
        target_compile_definitions(${target} PRIVATE _GLIBCXX_ASSERTIONS)
        target_compile_options(${target} PRIVATE -fsanitize=${N64ASSET_SANITIZE} -fno-sanitize-recover=all)
        target_link_options(${target} PRIVATE -fsanitize=${N64ASSET_SANITIZE})
    endif()
endfunction()

# A static library from the current folder's src/ and include/.
function(n64asset_library target)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
    add_library(${target} STATIC ${sources})
    target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
                                                $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
                                         PRIVATE src)
    n64asset_defaults(${target})
endfunction()

# n64asset_program(TARGET [PER_FILE] SOURCE...)
#
# A program that starts quickly: loading libstdc++ would take longer than converting a texture. PER_FILE marks one
# that Makefiles call for every texture, where even loading the C library is a third of the time.
function(n64asset_program target)
    cmake_parse_arguments(PARSE_ARGV 1 arg PER_FILE "" "")
    add_executable(${target} ${arg_UNPARSED_ARGUMENTS})
    n64asset_defaults(${target})
    if(N64ASSET_SANITIZE)
        return()
    endif()
    target_link_libraries(${target} PRIVATE n64asset_allocation)
    target_link_options(${target} PRIVATE LINKER:--gc-sections,--as-needed)
    if(arg_PER_FILE AND N64ASSET_STATIC_LIBC)
        target_link_options(${target} PRIVATE -static-pie)
    else()
        target_link_options(${target} PRIVATE -static-libstdc++ -static-libgcc)
    endif()
endfunction()
