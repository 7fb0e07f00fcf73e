// How our programs, and not the libraries, get memory. They live for milliseconds, and a fault for each 4 KiB that they
// first touch would be a quarter of the time that a large picture takes.
#include <cstdlib>
#include <new>

#include <sys/mman.h>

void* operator new(std::size_t size) {
    constexpr std::size_t huge_page = std::size_t{2} << 20;
    void* memory = nullptr;
    if (size < huge_page / 2) {
        memory = std::malloc(size);
    } else if (const std::size_t pages = (size - 1) / huge_page + 1;
               pages * huge_page >= size && posix_memalign(&memory, huge_page, pages * huge_page) == 0) {
        madvise(memory, pages * huge_page, MADV_HUGEPAGE);
    }
    if (memory == nullptr) {
        throw std::bad_alloc();
    }
    return memory;
}

void operator delete(void* memory) noexcept {
    std::free(memory);
}

void operator delete(void* memory, std::size_t /*size*/) noexcept {
    std::free(memory);
}
