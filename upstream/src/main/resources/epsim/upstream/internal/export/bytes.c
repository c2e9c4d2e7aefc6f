/* ==== The check that the bytes received are the bytes sent. ==== */

/* The first byte of a message says which of 255 patterns it has, so a receiver needs nothing else to check it. */
enum { READ_PATTERN = 255 };
/* All remote CQ data is this. Every provider carries at least four bytes. */
enum { REMOTE_DATA = 0x5ca1ab1e };

/* Shared with the peers' processes. */
static struct byte_checks {
	atomic_uint patterns_used;
	atomic_bool failed;
	atomic_bool sends_unknown; /* The application has sent from a buffer that it has freed, or also receives into. */
} *byte_checks;

/* Only the pages that are used take memory. */
static void *mapped(size_t size, int sharing)
{
	void *start = mmap(NULL, size, PROT_READ | PROT_WRITE, sharing | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);

	need(start == MAP_FAILED ? -1 : 0, "mmap");
	return start;
}

static unsigned char next_pattern(void)
{
	return (unsigned char) (byte_checks->patterns_used++ % (READ_PATTERN - 1) + 1);
}

/* Two patterns differ in every byte, and none has a zero or repeats at the distance of a packet. */
static unsigned char byte_of(unsigned char pattern, size_t index)
{
	return (unsigned char) ((pattern + 254 + ((uint32_t) index * 2654435761U >> 16)) % 255 + 1);
}

static char *filled(char *bytes, size_t size, unsigned char pattern)
{
	for (size_t i = 0; i < size; i++)
		bytes[i] = (char) byte_of(pattern, i);
	return bytes;
}

/* A pattern of 0 stands for the one that the first byte names. The round goes on, and fails at its end. */
static void check_bytes(const char *who, const char *what, const char *bytes, size_t size, unsigned char pattern)
{
	size_t wrong = 0, first = 0;

	if (!pattern && size > 0)
		pattern = (unsigned char) bytes[0];
	for (size_t i = 0; i < size; i++)
		if ((unsigned char) bytes[i] != byte_of(pattern, i) && wrong++ == 0)
			first = i;
	if (wrong) {
		printf("%s: wrong bytes in %s: %zu of %zu, from byte %zu\n", who, what, wrong, size, first);
		byte_checks->failed = true;
	}
}

static void check_remote_data(const char *who, uint64_t flags, uint64_t data)
{
	if ((flags & FI_REMOTE_CQ_DATA) && (flags & (FI_RECV | FI_REMOTE_WRITE)) && data != REMOTE_DATA) {
		printf("%s: wrong bytes in remote CQ data: 0x%llx\n", who, (unsigned long long) data);
		byte_checks->failed = true;
	}
}

static void spoil(struct object *buffer)
{
	buffer->spoiled = true;
	if (buffer->sent_from)
		byte_checks->sends_unknown = true;
}
