/* Preloaded in front of the C library's file calls. It numbers those made on one folder, and can
   fail any run of them, raise a signal at one, or refuse shared mappings as network folders do. */

#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

char folder[4096];     /* the one that is watched; none if empty */
char first_failed[16]; /* the name of the call numbered `fail_from` */
long calls, fail_from, fail_until;
long error_number = EIO;
long signal_number;    /* raised in place of failing */
long is_full;          /* whether only the calls that need room count */
long lacks_shared_memory;

static int is_watched(const char *path) {
    return folder[0] && !strncmp(path, folder, strlen(folder));
}

static int is_open_there(int file) {
    char link[32], path[4096] = "";
    snprintf(link, sizeof link, "/proc/self/fd/%d", file);
    return folder[0] && readlink(link, path, sizeof path - 1) > 0 && is_watched(path);
}

static int fails(const char *name, int needs_room) {
    if (is_full && !needs_room) return 0;
    long number = __atomic_fetch_add(&calls, 1, __ATOMIC_SEQ_CST);
    if (number < fail_from || number >= fail_until) return 0;
    if (number == fail_from) strcpy(first_failed, name);
    if (signal_number) return kill(getpid(), signal_number);
    errno = error_number;
    return 1;
}

#define REAL(name) ((__typeof__(&name))dlsym(RTLD_NEXT, #name))
#define FAILING(type, name, is_ours, needs_room, parameters, arguments) \
    type name parameters { return (is_ours) && fails(#name, needs_room) ? -1 : REAL(name) arguments; }

FAILING(ssize_t, write, is_open_there(f), 1, (int f, const void *b, size_t n), (f, b, n))
FAILING(ssize_t, pwrite64, is_open_there(f), 1,
        (int f, const void *b, size_t n, off64_t at), (f, b, n, at))
FAILING(ssize_t, pread64, is_open_there(f), 0,
        (int f, void *b, size_t n, off64_t at), (f, b, n, at))
FAILING(ssize_t, read, is_open_there(f), 0, (int f, void *b, size_t n), (f, b, n))
FAILING(int, ftruncate64, is_open_there(f), 0, (int f, off64_t size), (f, size))
FAILING(int, mkdir, is_watched(path), 1, (const char *path, mode_t mode), (path, mode))
FAILING(int, chmod, is_watched(path), 0, (const char *path, mode_t mode), (path, mode))
FAILING(int, unlink, is_watched(path), 0, (const char *path), (path))
FAILING(int, rename, is_watched(to), 0, (const char *from, const char *to), (from, to))

/* Nothing really waits, for the disk or for a lock, or thousands of runs would take minutes. */
int fsync(int file) { return is_open_there(file) && fails("fsync", 0) ? -1 : 0; }
int fdatasync(int file) { return fsync(file); }
int usleep(useconds_t time) { return 0; }

int open64(const char *path, int flags, ...) {
    va_list more;
    va_start(more, flags);
    int mode = va_arg(more, int);
    va_end(more);
    if (is_watched(path) && fails("open64", flags & O_CREAT && access(path, F_OK))) return -1;
    return REAL(open64)(path, flags, mode);
}

int fcntl64(int file, int command, ...) {
    va_list more;
    va_start(more, command);
    void *argument = va_arg(more, void *);
    va_end(more);
    if (command == F_SETLK && is_open_there(file) && fails("lock", 0)) return -1;
    return REAL(fcntl64)(file, command, argument);
}

int close(int file) {
    int has_failed = is_open_there(file) && fails("close", 0);
    int result = REAL(close)(file); /* a file is closed even when that fails */
    return has_failed ? (errno = error_number, -1) : result;
}

void *mmap64(void *start, size_t size, int access, int flags, int file, off64_t at) {
    if (file >= 0 && is_open_there(file)) {
        if (lacks_shared_memory && flags & MAP_SHARED) return errno = ENODEV, MAP_FAILED;
        if (fails("mmap64", 0)) return MAP_FAILED;
    }
    return REAL(mmap64)(start, size, access, flags, file, at);
}
