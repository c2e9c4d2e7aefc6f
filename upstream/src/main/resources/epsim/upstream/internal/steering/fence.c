/* ==== Steering: a quick check for uses after free. Each block has pages of its own, which its free makes unusable. ==== */

struct fenced_block {
	struct fenced_block *older;
	char *start;
	size_t size;
	bool freed;
	struct stack allocated_at, freed_at;
};

static bool fencing;
static struct fenced_block *newest_block;

static size_t in_pages(size_t size)
{
	size_t page = (size_t) getpagesize();

	return (size / page + 1) * page;
}

/* Zeroed, and aligned to a page. NULL if the block must come from libc. */
static void *fenced(size_t size)
{
	struct fenced_block *block;
	char *start;

	/* No model has fi_getinfo, and what it returns is the application's. */
	if (!fencing || !me || size > PTRDIFF_MAX || starts_with(me->key, "fi_getinfo"))
		return NULL;
	start = mmap(NULL, in_pages(size), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
	if (start == MAP_FAILED)
		return NULL;
	block = zeroed(1, sizeof *block);
	*block = (struct fenced_block){.older = newest_block, .start = start, .size = size};
	take_stack(&block->allocated_at);
	newest_block = block;
	return start;
}

static struct fenced_block *block_at(const void *address)
{
	struct fenced_block *block = newest_block;

	while (block && (uintptr_t) address - (uintptr_t) block->start >= in_pages(block->size))
		block = block->older;
	return block;
}

static void close_block(struct fenced_block *block)
{
	block->freed = true;
	take_stack(&block->freed_at);
	mprotect(block->start, in_pages(block->size), PROT_NONE);
	madvise(block->start, in_pages(block->size), MADV_DONTNEED);
}

/* Not all of these are leaks: the library keeps some blocks for as long as the process lives. */
static void list_unfreed_blocks(void)
{
	for (struct fenced_block *block = newest_block; block; block = block->older) {
		if (!block->freed) {
			TELL("a block of %zu bytes is still allocated:", block->size);
			print_stack(&block->allocated_at, NULL);
		}
	}
}
