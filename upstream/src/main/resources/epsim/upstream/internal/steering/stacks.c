/* ==== Steering: stacks, with the names of hidden functions. ==== */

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

/* libfabric's file. dladdr does not read .symtab, which is where nearly all of its functions are. */
static struct {
	const char *base, *image;
} library;

static void load_symbols(void)
{
	Dl_info where;
	int file;

	need(dladdr(dlsym(RTLD_NEXT, "fi_version"), &where) ? 0 : -FI_ENOENT, "finding libfabric's file");
	file = (int) NEED(open(where.dli_fname, O_RDONLY));
	library.base = where.dli_fbase;
	library.image = mmap(NULL, (size_t) lseek(file, 0, SEEK_END), PROT_READ, MAP_PRIVATE, file, 0);
	need(library.image == MAP_FAILED ? -1 : 0, where.dli_fname);
	close(file);
	/* The first backtrace loads the unwinder, which a signal handler must not do. */
	backtrace(&(void *){NULL}, 1);
}

/* Takes a return address. Gives "??" outside libfabric. */
static const char *function_at(const void *address)
{
	const ElfW(Ehdr) *header = (const void *) library.image;
	const ElfW(Shdr) *sections = (const void *) (library.image + header->e_shoff);
	uintptr_t offset = (uintptr_t) address - (uintptr_t) library.base - 1;

	for (const ElfW(Shdr) *table = sections; table < sections + header->e_shnum; table++) {
		const ElfW(Sym) *symbol = (const void *) (library.image + table->sh_offset);

		for (size_t left = table->sh_type == SHT_SYMTAB ? table->sh_size / sizeof *symbol : 0; left; left--, symbol++)
			if (ELF64_ST_TYPE(symbol->st_info) == STT_FUNC && offset - symbol->st_value < symbol->st_size)
				return library.image + sections[table->sh_link].sh_offset + symbol->st_name;
	}
	return "??";
}

static void take_stack(struct stack *stack)
{
	stack->depth = backtrace(stack->frames, MOST_FRAMES);
}

/* As a debugger prints it. The frame that a signal interrupted has no return address, but its own. */
static void print_stack(const struct stack *stack, const void *interrupted)
{
	for (int i = 0; i < stack->depth; i++)
		dprintf(STDOUT_FILENO, "#%d  0x%016lx in %s ()\n", i, (unsigned long) stack->frames[i],
			function_at((char *) stack->frames[i] + (stack->frames[i] == interrupted)));
	dprintf(STDOUT_FILENO, "\n");
}
