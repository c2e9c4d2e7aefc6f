/* ==== The software EFA device: the little of sysfs without which the provider offers nothing. ==== */

#include "wire.h"
#include <fcntl.h>
#include <limits.h>
#include <sys/stat.h>

/* A folder, unless it has contents or is a link. */
static const struct { const char *path, *contents, *link; } sysfs_entries[] = {
	{.path = "class"},
	{.path = "class/infiniband_verbs"},
	{.path = "class/infiniband_verbs/abi_version", .contents = "6\n"},
	{.path = "efa"},
	{.path = "0000:00:06.0"},
	{.path = "0000:00:06.0/driver", .link = "../efa"},
	{.path = "device", .link = "0000:00:06.0"},
};

static char sysfs_root[PATH_MAX];
static int sysfs_folder = -1;

static bool write_sysfs_file(const char *path, const char *contents)
{
	int file = openat(sysfs_folder, path, O_WRONLY | O_CREAT | O_EXCL, 0600);

	return file >= 0 && dprintf(file, "%s", contents) > 0 && close(file) == 0;
}

const char *wire_write_sysfs(void)
{
	const char *temporary = getenv("TMPDIR");

	snprintf(sysfs_root, sizeof sysfs_root, "%s/soft-efa-XXXXXX", temporary && *temporary ? temporary : "/tmp");
	if (!mkdtemp(sysfs_root) || (sysfs_folder = open(sysfs_root, O_RDONLY | O_DIRECTORY)) < 0)
		wire_give_up("making a temporary folder; set TMPDIR to a place for it", strerror(errno));
	for (size_t i = 0; i < sizeof sysfs_entries / sizeof *sysfs_entries; i++) {
		const char *path = sysfs_entries[i].path, *contents = sysfs_entries[i].contents, *target = sysfs_entries[i].link;
		bool made = contents ? write_sysfs_file(path, contents)
			    : target ? symlinkat(target, sysfs_folder, path) == 0
				     : mkdirat(sysfs_folder, path, 0700) == 0;

		if (!made)
			wire_give_up(sysfs_root, strerror(errno));
	}
	return sysfs_root;
}

/* The root serves as the device's own folder too. */
const char *wire_sysfs_device(void)
{
	return sysfs_root;
}

void soft_efa_remove_sysfs(void)
{
	for (size_t i = sizeof sysfs_entries / sizeof *sysfs_entries; i-- > 0;)
		unlinkat(sysfs_folder, sysfs_entries[i].path, sysfs_entries[i].contents || sysfs_entries[i].link ? 0 : AT_REMOVEDIR);
	close(sysfs_folder);
	rmdir(sysfs_root);
}
