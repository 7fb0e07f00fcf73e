#!/bin/sh
# Prints viewer.c's machine code, which is what viewer.hex holds. Needs Debian's gcc-mips-linux-gnu.
set -eu
cd "$(dirname "$0")"
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

mips-linux-gnu-gcc -march=vr4300 -mabi=32 -msoft-float -mno-abicalls -fno-pic -G0 -O1 -Wall -Wextra -Werror \
    -ffreestanding -nostdlib -static -no-pie -Wl,--build-id=none -T viewer.ld viewer.c -o "$scratch/viewer.elf"
mips-linux-gnu-objcopy -O binary "$scratch/viewer.elf" "$scratch/viewer.bin"
od -An -v -w32 -tx4 --endian=big "$scratch/viewer.bin" | cut -c2-
