/* ==== Steering: the library's allocations. One can be made to fail, and all can be fenced. ==== */

static bool must_fail(void)
{
	bool fails = false;

	if (!is_in_library())
		return false;
	note_not_spinning();
	me->allocations++;
	for (const struct move *move = me->starving; move < me->end_starving && move->kind == MOVE_STARVE; move++) {
		if (me->allocations <= MOST_TOLD_PLACES)
			print_place(move, me->allocations, "allocation");
		fails |= move->number == me->allocations;
	}
	if (fails) {
		TELL("allocation %d fails", me->allocations);
		errno = ENOMEM;
	}
	return fails;
}

static void *steered_malloc(size_t size)
{
	void *block;

	if (must_fail())
		return NULL;
	block = fenced(size);
	return block ? block : malloc(size);
}

static void *steered_calloc(size_t count, size_t size)
{
	size_t total;
	void *block;

	if (must_fail() || __builtin_mul_overflow(count, size, &total))
		return NULL;
	block = fenced(total);
	if (!block)
		block = calloc(count, size);
	if (me)
		note_allocated(block, caller_at(__builtin_return_address(0)));
	return block;
}

static int steered_posix_memalign(void **block, size_t alignment, size_t size)
{
	if (must_fail())
		return ENOMEM;
	*block = alignment <= (size_t) getpagesize() ? fenced(size) : NULL;
	return *block ? 0 : posix_memalign(block, alignment, size);
}

static void release(void *start)
{
	struct fenced_block *block = block_at(start);

	if (!block)
		free(start);
	else if (block->freed)
		fail_here("double-free", "a block is freed again", &block->freed_at);
	else if (block->start != start)
		fail_here("heap-corruption", "an address inside a block is freed", NULL);
	else
		close_block(block);
}

static void steered_free(void *start)
{
	if (start && me)
		note_freeing(start);
	release(start);
	if (start)
		switch_point("free");
}

static void *steered_realloc(void *start, size_t size)
{
	struct fenced_block *block = block_at(start);
	void *moved;

	if (!block)
		return must_fail() ? NULL : realloc(start, size);
	moved = steered_malloc(size);
	if (moved) {
		memcpy(moved, start, size < block->size ? size : block->size);
		release(start);
	}
	return moved;
}

/* A pool's region may be a mapping of its own. */
static int steered_munmap(void *start, size_t size)
{
	if (me && is_destroying_a_pool()) {
		check_pools();
		pool_is_half_freed = true;
	}
	return munmap(start, size);
}

static void take_over_allocations(void)
{
	REDIRECT(malloc);
	REDIRECT(calloc);
	REDIRECT(posix_memalign);
	REDIRECT(realloc);
	REDIRECT(free);
	REDIRECT(munmap);
}
