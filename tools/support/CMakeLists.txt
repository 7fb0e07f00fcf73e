# Header-only helpers for our sources. No public header includes them.
add_library(n64asset_support INTERFACE)
target_include_directories(n64asset_support INTERFACE include)
