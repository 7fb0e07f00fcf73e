#include <stdio.h>

static const unsigned long long tlut[] = {
#include "gCowTLUT.tlut.rgba16.inc.c"
};

int main(void) {
    for (size_t i = 0; i < sizeof tlut / sizeof *tlut; ++i) {
        printf("0x%016llX,", tlut[i]);
    }
}
