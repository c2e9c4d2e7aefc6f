/* ==== Steering: libfabric's file. It names the functions in a stack, and says where the library calls libc. ==== */

#include <dlfcn.h>
#include <elf.h>
#include <execinfo.h>
#include <fcntl.h>
#include <link.h>

enum { MOST_FRAMES = 48 };

struct stack {
	void *frames[MOST_FRAMES];
	int depth;
};

/* dladdr does not read .symtab, which is where nearly all of libfabric's functions are. */
static struct {
	char *base;
	const char *image;
	const ElfW(Shdr) *sections, *end_of_sections;
	const ElfW(Sym) **functions; /* By address. */
	size_t function_count;
	const char *names;
} library;

static void print(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* It does not allocate, since a signal may come from inside malloc. */
static void print(const char *format, ...)
{
	char line[2048];
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(line, sizeof line, format, arguments);
	va_end(arguments);
	if (write(STDOUT_FILENO, line, strlen(line)) < 0)
		_exit(CANNOT_RUN);
}

static const void *contents_of(const ElfW(Shdr) *section)
{
	return library.image + section->sh_offset;
}

static int by_address(const void *one, const void *other)
{
	const ElfW(Sym) *const *left = one, *const *right = other;

	return ((*left)->st_value > (*right)->st_value) - ((*left)->st_value < (*right)->st_value);
}

static void list_functions(const ElfW(Shdr) *table)
{
	const ElfW(Sym) *symbols = contents_of(table);
	size_t count = table->sh_size / sizeof *symbols;

	library.names = contents_of(&library.sections[table->sh_link]);
	library.functions = zeroed(count, sizeof *library.functions);
	for (size_t i = 0; i < count; i++)
		if (ELF64_ST_TYPE(symbols[i].st_info) == STT_FUNC && symbols[i].st_size)
			library.functions[library.function_count++] = &symbols[i];
	qsort(library.functions, library.function_count, sizeof *library.functions, by_address);
}

static void load_symbols(void)
{
	const ElfW(Ehdr) *header;
	Dl_info where;
	int file;

	need(dladdr(dlsym(RTLD_NEXT, "fi_version"), &where) ? 0 : -FI_ENOENT, "finding libfabric's file");
	file = (int) NEED(open(where.dli_fname, O_RDONLY));
	library.base = where.dli_fbase;
	library.image = mmap(NULL, (size_t) lseek(file, 0, SEEK_END), PROT_READ, MAP_PRIVATE, file, 0);
	need(library.image == MAP_FAILED ? -1 : 0, where.dli_fname);
	close(file);
	header = (const void *) library.image;
	library.sections = (const void *) (library.image + header->e_shoff);
	library.end_of_sections = library.sections + header->e_shnum;
	for (const ElfW(Shdr) *section = library.sections; section < library.end_of_sections; section++)
		if (section->sh_type == SHT_SYMTAB)
			list_functions(section);
	/* The first backtrace loads the unwinder, which a signal handler must not do. */
	backtrace(&(void *){NULL}, 1);
}

static int holds_offset(const void *offset, const void *function)
{
	const ElfW(Sym) *symbol = *(const ElfW(Sym) *const *) function;
	uintptr_t wanted = *(const uintptr_t *) offset;

	return wanted < symbol->st_value ? -1 : wanted - symbol->st_value >= symbol->st_size;
}

/* Gives "??" outside libfabric. */
static const char *function_at(const void *address)
{
	uintptr_t offset = (uintptr_t) address - (uintptr_t) library.base;
	const ElfW(Sym) **found = !library.functions ? NULL :
		bsearch(&offset, library.functions, library.function_count, sizeof *library.functions, holds_offset);

	return found ? library.names + (*found)->st_name : "??";
}

static const char *caller_at(const void *return_address)
{
	return function_at((const char *) return_address - 1);
}

static void take_stack(struct stack *stack)
{
	stack->depth = backtrace(stack->frames, MOST_FRAMES);
}

/* As a debugger prints it. The frame that a signal interrupted has no return address, but its own. */
static void print_stack(const struct stack *stack, const void *interrupted)
{
	for (int i = 0; i < stack->depth; i++)
		print("#%d  0x%016lx in %s ()\n", i, (unsigned long) stack->frames[i],
			stack->frames[i] == interrupted ? function_at(interrupted) : caller_at(stack->frames[i]));
	print("\n");
}

/* From these lines epsim learns where else a thread could have stopped, or an allocation could have failed. */
static void print_place(const struct move *move, int number, const char *what)
{
	char names[1024] = "";
	size_t used = 0;
	struct stack stack;

	take_stack(&stack);
	for (int i = 0; i < stack.depth && used < sizeof names; i++) {
		const char *name = caller_at(stack.frames[i]);

		if (*name != '?')
			used += (size_t) snprintf(names + used, sizeof names - used, " %.*s", (int) strcspn(name, "."), name);
	}
	print("steering: line %d place %d, %s in%s\n", line_of(move), number, what, names);
}

/* Makes libfabric, and nothing else, call the replacement where it would call this function of libc. */
static void redirect(const char *function, void (*replacement)(void))
{
	uintptr_t page = (uintptr_t) getpagesize();

	for (const ElfW(Shdr) *section = library.sections; section < library.end_of_sections; section++) {
		const ElfW(Rela) *entry = contents_of(section);

		for (size_t left = section->sh_type == SHT_RELA ? section->sh_size / sizeof *entry : 0; left; left--, entry++) {
			const ElfW(Shdr) *table = &library.sections[section->sh_link];
			const ElfW(Sym) *symbol = (const ElfW(Sym) *) contents_of(table) + ELF64_R_SYM(entry->r_info);
			const char *names = contents_of(&library.sections[table->sh_link]);
			char *slot = library.base + entry->r_offset;

			if (!ELF64_R_SYM(entry->r_info) || strcmp(names + symbol->st_name, function) != 0)
				continue;
			NEED(mprotect(slot - (uintptr_t) slot % page, page, PROT_READ | PROT_WRITE));
			memcpy(slot, &replacement, sizeof replacement);
		}
	}
}

#define REDIRECT(function) redirect(#function, (void (*)(void)) steered_##function)
