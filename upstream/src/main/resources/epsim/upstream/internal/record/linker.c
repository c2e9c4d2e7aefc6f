/* ==== Finding the functions that this library stands in for. ==== */

/* A sanitizer looks symbols up before its own strcmp works. */
static bool starts_with(const char *text, const char *start)
{
	while (*start && *text == *start)
		text++, start++;
	return !*start;
}

static bool is_named(const char *text, const char *name)
{
	return starts_with(text, name) && starts_with(name, text);
}

static bool is_c_library(const char *path)
{
	for (; *path; path++)
		if (starts_with(path, "/libc.so.") || starts_with(path, "/libdl.so."))
			return true;
	return false;
}

/* dlsym and dlvsym are both replaced here, so the C library's own are found in its symbol table. */
static void *from_c_library(const char *name)
{
	for (struct link_map *map = _r_debug.r_map; map; map = map->l_next) {
		const ElfW(Sym) *symbol = NULL;
		const char *names = NULL;

		if (!is_c_library(map->l_name))
			continue;
		for (const ElfW(Dyn) *tag = map->l_ld; tag->d_tag != DT_NULL; tag++) {
			uintptr_t place = tag->d_un.d_ptr + (tag->d_un.d_ptr < map->l_addr ? map->l_addr : 0);

			if (tag->d_tag == DT_SYMTAB)
				symbol = (const void *) place;
			if (tag->d_tag == DT_STRTAB)
				names = (const void *) place;
		}
		for (; symbol && (const char *) (symbol + 1) <= names; symbol++)
			if (symbol->st_shndx != SHN_UNDEF && is_named(names + symbol->st_name, name))
				return (void *) (map->l_addr + symbol->st_value);
	}
	abort();
}

#define CACHED(function, lookup) ({ \
	static void *_Atomic found; \
	if (!found) \
		found = lookup(#function); \
	(__typeof__(&function)) found; \
})

static __typeof__(&dlsym) real_dlsym(void)
{
	return CACHED(dlsym, from_c_library);
}

static __typeof__(&dlvsym) real_dlvsym(void)
{
	return CACHED(dlvsym, from_c_library);
}

/* Some releases of glibc would answer with the condition variables of before 2.3.2. */
static void *next_definition(const char *name)
{
	void *found = real_dlsym()(RTLD_NEXT, name);
	void *oldest = starts_with(name, "pthread_cond_") ? real_dlvsym()(RTLD_NEXT, name, "GLIBC_2.2.5") : NULL;

	return oldest && found == oldest ? real_dlvsym()(RTLD_NEXT, name, "GLIBC_2.3.2") : found;
}

#define REAL(function) CACHED(function, next_definition)
