/* ==== The program's objects. Each gets copies of its tables of functions, which lead here first. ==== */

enum { ARGUMENTS = 14, TABLE_SLOTS = 24, RESTING_OBJECTS = 256 };

/* libfabric's functions take only integers and pointers, so on a 64-bit machine one type serves for all. */
typedef long (*function)(long, long, long, long, long, long, long, long, long, long, long, long, long, long);
_Static_assert(sizeof(long) == 8, "the recorder needs a 64-bit machine");

/* An endpoint has the most tables. The first word of each is its size. */
enum { MOST_TABLES = sizeof(struct fid_ep) / sizeof(void *) - 2 };

struct table {
	struct object *object;
	function *original;
	function copy[TABLE_SLOTS];
};

struct object {
	uint64_t number; /* 0 if it is past the budget, and its calls are left out. */
	bool unmodelled;
	unsigned forks;
	enum fi_threading threading;
	struct object *exclusive; /* What its threading level lets only one thread use at a time, if anything. */
	uint64_t domain;
	atomic_int users;
	atomic_bool overlapped;
	size_t entry_size;
	uint64_t transmit_flags, receive_flags;
	bool selective_transmit, selective_receive;
	_Atomic uint64_t addresses, count;
	struct object *next_resting;
	struct table tables[MOST_TABLES];
};

struct call;

/* How one function of libfabric is recorded. The numbers are positions of arguments, and 0 means that it has none. */
struct recipe {
	char name[sizeof((struct entry *) 0)->name];
	long (*record)(struct call *call);
	enum kind kind;
	unsigned flags;
	unsigned char made, peer, tag, context;
};

struct call {
	const struct recipe *recipe;
	function real;
	const long *arguments;
	struct object *object;
	struct entry *entry;
};

#define ARGUMENT(type, index) ((type) call->arguments[index])

static _Atomic uint64_t object_count;

/* Closed objects rest for a while before they are used again, so that a call after a close is still recorded. */
static struct object *oldest_resting, *newest_resting;
static int resting_count;
static atomic_bool resting_lock;

static void wrap(struct fid *fid, struct object *object);
static void unwrap_transfers(struct fid *fid, struct object *object);
static struct object *object_of(const struct fid *fid);

static struct object *new_object(void)
{
	struct object *object = NULL;

	take(&resting_lock);
	if (resting_count > RESTING_OBJECTS) {
		object = oldest_resting;
		oldest_resting = object->next_resting;
		resting_count--;
	}
	drop(&resting_lock);
	if (object)
		memset(object, 0, offsetof(struct object, tables));
	else
		object = calloc(1, sizeof *object);
	if (object)
		object->forks = forks;
	return object;
}

static void retire(struct object *object)
{
	take(&resting_lock);
	*(resting_count++ ? &newest_resting->next_resting : &oldest_resting) = object;
	newest_resting = object;
	drop(&resting_lock);
}

static long pass_on(function real, const long *a)
{
	return real(a[0], a[1], a[2], a[3], a[4], a[5], a[6], a[7], a[8], a[9], a[10], a[11], a[12], a[13]);
}

/* Makes the call. Every result that matters fits an int, but for a counter's value. */
static long make(struct call *call)
{
	struct entry *entry = call->entry;
	long result;

	__atomic_store_n(&entry->kind, call->recipe->kind, __ATOMIC_RELEASE);
	result = pass_on(call->real, call->arguments);
	entry->result = (int) result;
	my.thread->known.of[entry->thread] = entry->end = tick();
	return result;
}

/* Makes a data transfer call, and notes the first time that two overlap against the domain's threading level. */
static long make_exclusively(struct call *call)
{
	struct object *used = call->object->exclusive;
	long result;

	if (!used)
		return make(call);
	if (used->users++ > 0 && !atomic_exchange(&used->overlapped, true))
		append(&(struct entry){.kind = OVERLAP, .thread = call->entry->thread, .begin = call->entry->begin,
				       .end = call->entry->begin, .object = used->domain});
	my.thread->entered = &used->users;
	result = make(call);
	my.thread->entered = NULL;
	used->users--;
	return result;
}

/* Calls are alike if they are the same function, called from one place, with the same detail. */
static struct tally *tally_for(const struct call *call, uint64_t detail)
{
	return tally_of(mix(mix((uintptr_t) call->recipe, call->entry->frames[0]), detail) | 1);
}

static bool spend(const struct call *call, uint64_t detail, uint64_t budget)
{
	struct tally *tally = tally_for(call, detail);
	bool within = is_within(tally, budget);

	tally->count++;
	if (!within)
		leave_out();
	return within;
}

static unsigned flag_if(uint64_t condition, unsigned flag)
{
	return condition ? flag : 0;
}

static uint64_t length_of(const struct iovec *parts, size_t count)
{
	uint64_t length = 0;

	for (size_t i = 0; parts && i < count; i++)
		length += parts[i].iov_len;
	return length;
}
