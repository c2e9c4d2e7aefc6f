/* ==== Steering: a pool's slot that is released twice. It never reaches free, so no memory checker sees it. ==== */

/*
 * A struct ofi_bufpool begins with its list of free slots, and a released slot goes to the front. Releasing one
 * that is on the list therefore makes a cycle near the front. Pools are known by the function that allocates them.
 */
enum { MOST_POOLS = 1024, CHECKED_SLOTS = 64 };

struct free_slot { struct free_slot *next; };
struct pool { struct free_slot *head, *tail; };

/* Inverted, so that a checker does not take them for pointers to a pool that has leaked. */
static uintptr_t pools[MOST_POOLS];
static int pool_count;
static bool pool_is_half_freed;

static bool has_cycle(const struct pool *pool)
{
	const struct free_slot *slow = pool->head, *fast = pool->head;

	for (int steps = 1; steps <= 2 * CHECKED_SLOTS && fast && fast != pool->tail; steps++) {
		/* An indexed pool has a ring of regions here instead. */
		if ((const void *) fast == pool)
			return false;
		fast = fast->next;
		if (steps % 2 == 0)
			slow = slow->next;
		if (fast == slow)
			return true;
	}
	return false;
}

static void check_pools(void)
{
	for (int i = 0; i < pool_count && !pool_is_half_freed; i++)
		if (has_cycle((const struct pool *) ~pools[i]))
			fail_here("double-free", "a slot of a pool was released twice, shortly before this place", NULL);
}

static void note_allocated(const void *block, const char *caller)
{
	if (block && pool_count < MOST_POOLS && strcmp(caller, "ofi_bufpool_create_attr") == 0)
		pools[pool_count++] = ~(uintptr_t) block;
}

static bool is_destroying_a_pool(void)
{
	struct stack stack;

	take_stack(&stack);
	for (int i = 0; i < stack.depth; i++)
		if (starts_with(caller_at(stack.frames[i]), "ofi_bufpool_destroy"))
			return true;
	return false;
}

/* A pool's regions go first, and the pool itself last. */
static void note_freeing(const void *block)
{
	check_pools();
	if (!pool_is_half_freed && is_destroying_a_pool())
		pool_is_half_freed = true;
	for (int i = 0; i < pool_count; i++) {
		if (pools[i] == ~(uintptr_t) block) {
			pools[i] = pools[--pool_count];
			pool_is_half_freed = false;
		}
	}
}
