#!/bin/sh
# Prints viewer.s as machine code, which is what viewer.hex holds. Needs Debian's binutils-mips-linux-gnu.
set -eu
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

mips-linux-gnu-as -march=vr4300 -mabi=32 --fatal-warnings "$(dirname "$0")/viewer.s" -o "$scratch/viewer.o"
mips-linux-gnu-objcopy -O binary -j .text "$scratch/viewer.o" "$scratch/viewer.bin"
od -An -v -w32 -tx4 --endian=big "$scratch/viewer.bin" | cut -c2-
