/*
 * Runs sequences of heap operations, each in a new process, so that each starts from an untouched heap. Nothing here
 * allocates but the operations themselves. After a sequence's own output, standard error gets a line
 * "@@ <signal> <operations begun> <hash of the addresses returned>".
 *
 * Usage: sequences FILE FIRST_ADDRESS. A line of FILE is a count and that many operations of five numbers.
 */
#include <fcntl.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MALLOC, CALLOC, FREE, STORE, FILL };
enum { MOST_OPERATIONS = 1024, FIRST_BLOCK = 0x2a0, ALIGNMENT = 1 << 20 };

struct operation {
    long kind, block, offset, length, value;
};

struct progress {
    long begun;
    uint64_t placement;
};

static char text[1 << 23];
static struct operation operations[MOST_OPERATIONS];
static char *blocks[MOST_OPERATIONS];

static void perform(const struct operation *op, volatile struct progress *progress)
{
    char *target = blocks[op->block] + op->offset;

    switch (op->kind) {
    case MALLOC:
    case CALLOC:
        blocks[op->block] = op->kind == MALLOC ? malloc(op->length) : calloc(1, op->length);
        progress->placement = progress->placement * 31 + (blocks[op->block] - blocks[0]);
        break;
    case FREE:
        free(target);
        break;
    case STORE:
        if (op->length == 1)
            *(volatile uint8_t *)target = op->value;
        else if (op->length == 4)
            *(volatile uint32_t *)target = op->value;
        else
            *(volatile uint64_t *)target = op->value;
        break;
    case FILL:
        memset(target, op->value, op->length);
        break;
    }
}

int main(int argc, char **argv)
{
    volatile struct progress *progress =
        mmap(NULL, sizeof(*progress), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    char *cursor = text, line[80];
    long count;
    int status;

    if (argc != 3 || progress == MAP_FAILED || read(open(argv[1], O_RDONLY), text, sizeof(text) - 1) <= 0)
        return 2;

    /* glibc mixes a link with its own address, so the low bits of the heap's addresses must be the simulator's. */
    sbrk((strtoul(argv[2], NULL, 10) - FIRST_BLOCK - (uintptr_t)sbrk(0)) % ALIGNMENT);

    while ((count = strtol(cursor, &cursor, 10)) > 0 && count <= MOST_OPERATIONS) {
        for (struct operation *op = operations; op < operations + count; op++) {
            op->kind = strtol(cursor, &cursor, 10);
            op->block = strtol(cursor, &cursor, 10);
            op->offset = strtol(cursor, &cursor, 10);
            op->length = strtol(cursor, &cursor, 10);
            op->value = strtol(cursor, &cursor, 10);
        }
        progress->begun = progress->placement = 0;
        if (fork() == 0) {
            prctl(PR_SET_DUMPABLE, 0);
            alarm(10);
            while (progress->begun < count)
                perform(&operations[progress->begun++], progress);
            _exit(0);
        }
        if (wait(&status) < 0)
            return 2;
        count = snprintf(line, sizeof(line), "\n@@ %d %ld %ld\n", WIFSIGNALED(status) ? WTERMSIG(status) : 0,
                         progress->begun, (long)progress->placement);
        if (write(STDERR_FILENO, line, count) != count)
            return 2;
    }
    return 0;
}
