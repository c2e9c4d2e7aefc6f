/*
 * The library that 'epsim record' preloads. It notes a program's libfabric calls, and how its threads order them, in a
 * mapped file of a fixed size. Each part uses only those before it.
 */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <link.h>
#include <pthread.h>
#include <sched.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <threads.h>
#include <unistd.h>
#include <unwind.h>

#include <rdma/fabric.h>
#include <rdma/fi_domain.h>
#include <rdma/fi_endpoint.h>
#include <rdma/fi_errno.h>
#include <rdma/fi_rma.h>
#include <rdma/fi_tagged.h>

#define EXPORTED __attribute__((visibility("default")))
#define COUNT(array) (sizeof(array) / sizeof *(array))

#include "layout.h"
#include "linker.c"
#include "log.c"
#include "threads.c"
#include "order.c"
#include "pthreads.c"
#include "objects.c"
#include "operations.c"
#include "queues.c"
#include "opening.c"
#include "lifecycle.c"
#include "tables.c"
#include "entry.c"
