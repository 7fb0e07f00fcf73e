# Header-only helpers for our sources. No public header includes them.
add_library(n64asset_support INTERFACE)
target_include_directories(n64asset_support INTERFACE include)

add_library(n64asset_allocation OBJECT EXCLUDE_FROM_ALL allocation.cpp)
n64asset_defaults(n64asset_allocation)
