cmake_minimum_required(VERSION 3.22)
project(homebrew C)
find_package(n64asset REQUIRED)

add_executable(game game.c)
file(GLOB pictures CONFIGURE_DEPENDS art/*.png)
n64asset_add_textures(game ${pictures})
