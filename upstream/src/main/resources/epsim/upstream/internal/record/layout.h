/* ==== The file that a process writes. LogFile.java and Entry.java read it, and must agree with this. ==== */

enum {
	LOG_FORMAT = 1,
	MOST_ENTRIES = 1 << 17,
	MOST_THREADS = 1000,
	MOST_MODULES = 64,
	BUCKETS = 2048,
	BUCKET_SLOTS = 4,
	NOTED_LOCKS = 4,
	NOTED_FRAMES = 3,
};

enum kind {
	NOTHING, PROVIDER, AFTER, OVERLAP, UNMODELLED,
	OPEN_DOMAIN, OPEN_CQ, OPEN_COUNTER, OPEN_AV, OPEN_EQ, OPEN_ENDPOINT, OPEN_LISTENER, OPEN_REGION,
	BIND, ENABLE, CLOSE, INSERT, REMOVE, MIN_FREE, CONNECT, LISTEN, ACCEPT, REJECT, SHUTDOWN,
	SEND, RECEIVE, WRITE, READ, CANCEL, SIGNAL,
	POLL, COMPLETION, COUNTED, REQUESTED, CONNECTED, DISCONNECTED,
};

enum flag {
	TAGGED = 1 << 0, VECTORED = 1 << 1, INJECT = 1 << 2, DATA = 1 << 3, DELIVERY_COMPLETE = 1 << 4,
	MULTI_RECEIVE = 1 << 5, PEEK = 1 << 6, CLAIM = 1 << 7, DISCARD = 1 << 8, SILENT = 1 << 9, RETRIED = 1 << 10,
	BLOCKING = 1 << 11, SIZED = 1 << 12, WAIT_OBJECT = 1 << 13, REMOTE = 1 << 14, TRANSMITS = 1 << 15,
	RECEIVES = 1 << 16, RMA = 1 << 17, CONNECTS = 1 << 18, DATAGRAMS = 1 << 19, DIRECTED = 1 << 20,
	AUTO_PROGRESS = 1 << 21, CONTROL_UNIFIED = 1 << 22, UNMANAGED = 1 << 23, SOURCES = 1 << 24,
};

/* One call, or one thing that a call returned. Times are ticks of one counter, so they only give an order. */
struct entry {
	uint64_t kind; /* Written last. */
	uint64_t thread;
	uint64_t begin, end; /* The end is 0 while the call has not returned. */
	uint64_t object; /* The number of the object that was called. */
	uint64_t other; /* The object that it made or bound; for AFTER, the thread whose call came first. */
	int64_t result;
	uint64_t flags;
	uint64_t size;
	uint64_t address; /* Of a peer, or the handle of a connection request. */
	uint64_t value; /* A tag, a counter's value, a threading level, the calls folded into this, or AFTER's time. */
	uint64_t context; /* Of an operation, or the pointer by which events name an object. */
	uint64_t locks[NOTED_LOCKS]; /* Each is the lock's identity, whether it is shared, and which holding this is. */
	uint64_t frames[NOTED_FRAMES];
	char name[24];
};

struct module {
	uint64_t start, end, base;
	char path[PATH_MAX];
};

struct thread_summary {
	uint64_t routine, left_out;
	struct entry current; /* So that a crash shows the call that it happened in. */
};

/* The operations in flight that have one context. */
struct slot {
	uint64_t context, logged, unlogged, epoch;
	struct entry newest_unlogged;
};

struct log {
	uint64_t format, process;
	int64_t rank;
	_Atomic uint64_t length, module_count, stopped_at;
	char version[32], program[64];
	struct module modules[MOST_MODULES];
	struct thread_summary threads[MOST_THREADS];
	struct slot slots[BUCKETS][BUCKET_SLOTS];
	struct entry entries[MOST_ENTRIES];
};
