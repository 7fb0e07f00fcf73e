// The demo's boot code. It loads every file that dmadata lists, then has the RDP draw the last one, a command list,
// for ever. It runs where the console puts it, in the RSP's memory, and does not set up RAM: it is for emulators.
//
// After a change, run compile.sh > viewer.hex.
#include <stdint.h>

// The first two agree with src/cartridge.hpp.
#define DMADATA_START 0x1000
#define LOAD_ADDRESS 0x100000
#define PACKED_ADDRESS 0x280000
#define FRAME_ADDRESS 0x300000
#define FRAME_BYTES (320 * 240 * 2)

#define RAM(address) ((uint8_t*)(0xA0000000 + (address)))
#define ROM(offset) ((const volatile uint32_t*)(0xB0000000 + (offset)))
#define DPC ((volatile uint32_t*)0xA4100000)
#define VI ((volatile uint32_t*)0xA4400000)

enum { VROM_START, VROM_END, ROM_START, ROM_END, DMA_WORDS };
enum { DPC_START, DPC_END };
enum { VI_ORIGIN = 1, VI_CURRENT = 4 };

// The cartridge answers whole words only.
static void copy_from_rom(uint8_t* to, uint32_t offset, uint32_t size) {
    for (uint32_t at = 0; at < size; at += 4) {
        *(volatile uint32_t*)(to + at) = *ROM(offset + at);
    }
}

static void decode_yaz0(const uint8_t* in, uint8_t* out, uint32_t size) {
    const uint8_t* end = out + size;
    in += 16;
    for (uint32_t flags = 0, left = 0; out < end; flags <<= 1, --left) {
        if (left == 0) {
            flags = *in++;
            left = 8;
        }
        if (flags & 0x80) {
            *out++ = *in++;
            continue;
        }
        const uint8_t* from = out - ((in[0] & 15) << 8 | in[1]) - 1;
        uint32_t length = (in[0] >> 4) + 2;
        in += 2;
        if (length == 2) {
            length = *in++ + 18;
        }
        while (length-- > 0) {
            *out++ = *from++;
        }
    }
}

static void load_file(const volatile uint32_t* entry) {
    uint8_t* place = RAM(LOAD_ADDRESS + entry[VROM_START]);
    const uint32_t size = entry[VROM_END] - entry[VROM_START];
    if (entry[ROM_END] == 0) {
        copy_from_rom(place, entry[ROM_START], size);
    } else {
        copy_from_rom(RAM(PACKED_ADDRESS), entry[ROM_START], entry[ROM_END] - entry[ROM_START]);
        decode_yaz0(RAM(PACKED_ADDRESS), place, size);
    }
}

// NTSC, 320 x 240, 16 bits, no filtering.
static void start_video(void) {
    static const uint32_t registers[] = {0x3302, FRAME_ADDRESS, 320,        2,          0,          0x03E52239, 0x20D,
                                         0xC15,  0x0C150C15,    0x006C02EC, 0x00230203, 0x000E0204, 0x200,      0x400};
    for (uint32_t i = 0; i < sizeof registers / sizeof *registers; ++i) {
        VI[i] = registers[i];
    }
}

static void wait_for_next_frame(void) {
    while (VI[VI_CURRENT] < 256) {
    }
    while (VI[VI_CURRENT] >= 256) {
    }
}

void run(void) {
    const volatile uint32_t* entry = ROM(DMADATA_START);
    for (; entry[VROM_END] != 0; entry += DMA_WORDS) {
        load_file(entry);
    }
    entry -= DMA_WORDS;
    const uint32_t commands = LOAD_ADDRESS + entry[VROM_START];

    start_video();
    // Two frame buffers, because some emulators show a frame only when its address changes.
    for (uint32_t frame = 0;; frame ^= FRAME_BYTES) {
        // The first command names the frame buffer.
        *(volatile uint32_t*)RAM(commands + 4) = FRAME_ADDRESS + frame;
        DPC[DPC_START] = commands;
        DPC[DPC_END] = LOAD_ADDRESS + entry[VROM_END];
        wait_for_next_frame();
        VI[VI_ORIGIN] = FRAME_ADDRESS + frame;
    }
}

// The first instructions: a stack at the end of the first 4 MiB.
__asm__(".pushsection .start, \"ax\"\n"
        "li $sp, 0xA03FFF00\n"
        "j run\n"
        ".popsection");
