/* Preloaded in front of the C library's allocator. It follows the allocations that the core
   makes, and can fail any one of them. Only one thread may allocate while it is watching. */

#include <stddef.h>
#include <stdint.h>

enum { MOST_RANGES = 256, MOST_BLOCKS = 1 << 16 };

long attempts;     /* allocations that the core has asked for */
long fail_at = -1; /* the attempt that gets NULL */
long live;         /* the core's blocks that have not been freed */

static struct { uintptr_t start, end; } ranges[MOST_RANGES];
static int range_count;
static void *blocks[MOST_BLOCKS];

/* Count calls from the code at these addresses as the core's. */
void watch(uintptr_t start, uintptr_t end) {
    ranges[range_count].start = start;
    ranges[range_count++].end = end;
}

static int is_core(void *caller) {
    for (int i = 0; i < range_count; i++)
        if (ranges[i].start <= (uintptr_t)caller && (uintptr_t)caller < ranges[i].end) return 1;
    return 0;
}

static void *remember(void *block) {
    if (block) blocks[live++] = block;
    return block;
}

static void forget(void *block) {
    for (long i = live - 1; i >= 0; i--)
        if (blocks[i] == block) {
            blocks[i] = blocks[--live];
            return;
        }
}

/* The real allocator is AddressSanitizer's if that is loaded, or else glibc's. */
#define DECLARE(type, name, parameters) \
    type __libc_##name parameters; \
    type __interceptor_##name parameters __attribute__((weak))
#define REAL(name) (__interceptor_##name ? __interceptor_##name : __libc_##name)

DECLARE(void *, malloc, (size_t));
DECLARE(void *, calloc, (size_t, size_t));
DECLARE(void *, realloc, (void *, size_t));
DECLARE(void, free, (void *));

void *malloc(size_t size) {
    if (!is_core(__builtin_return_address(0))) return REAL(malloc)(size);
    return attempts++ == fail_at ? NULL : remember(REAL(malloc)(size));
}

void *calloc(size_t count, size_t size) {
    if (!is_core(__builtin_return_address(0))) return REAL(calloc)(count, size);
    return attempts++ == fail_at ? NULL : remember(REAL(calloc)(count, size));
}

void *realloc(void *block, size_t size) {
    if (!is_core(__builtin_return_address(0))) return REAL(realloc)(block, size);
    if (attempts++ == fail_at) return NULL;
    forget(block);
    return remember(REAL(realloc)(block, size));
}

void free(void *block) {
    forget(block);
    REAL(free)(block);
}
