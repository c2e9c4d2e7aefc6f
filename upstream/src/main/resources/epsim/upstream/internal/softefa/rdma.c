/* ==== The software EFA device: reading and writing another host's memory. Each function is called with the wire locked. ==== */

#include "wire.h"
#include <sys/syscall.h>
#include <sys/uio.h>

/* Whether the span's key names a region of that host which holds all of it and allows the access. */
bool wire_allows(int host, struct wire_span span, enum wire_access access)
{
	const struct wire_region *region = wire->hosts[host].regions;

	while (region && region->span.key != span.key)
		region = region->next;
	if (!region || (region->access & access) != access || span.address < region->span.address)
		return false;
	return span.address - region->span.address + span.length <= region->span.length;
}

/* The keys are checked as the bytes move, so a region that is closed before that fails the request. */
enum wire_status wire_check_keys(const struct wire_packet *request, const struct wire_pair *to)
{
	bool reads = request->operation == WIRE_READ;

	if (request->local.length && !wire_allows(request->from->host, request->local, reads ? WIRE_LOCAL_WRITE : WIRE_LOCAL_READ))
		return WIRE_INVALID_KEY;
	return wire_allows(to->host, request->remote, reads ? WIRE_REMOTE_READ : WIRE_REMOTE_WRITE) ? WIRE_OK : WIRE_BAD_REMOTE_ADDRESS;
}

/* Events happen in the application's process. Its own memory is used in the plain way, which a memory checker sees. */
static bool move_bytes(int host, uint64_t address, struct iovec here, bool into_host)
{
	struct iovec there = {(void *) (uintptr_t) address, here.iov_len};
	long moved;

	if (host == wire_this_host) {
		memcpy(into_host ? there.iov_base : here.iov_base, into_host ? here.iov_base : there.iov_base, here.iov_len);
		return true;
	}
	moved = syscall(into_host ? SYS_process_vm_writev : SYS_process_vm_readv, wire->hosts[host].process, &here, 1L, &there, 1L, 0L);
	if (moved < 0 && (errno == EPERM || errno == ENOSYS))
		wire_give_up("RDMA needs process_vm_readv and process_vm_writev on the peers, which are this program's children",
			     strerror(errno));
	return moved == (long) here.iov_len;
}

/* Returns false if the peer's process has gone. */
bool wire_copy(struct wire_packet *request)
{
	bool reads = request->operation == WIRE_READ;
	int source = reads ? request->to_host : request->from->host, sink = reads ? request->from->host : request->to_host;
	struct wire_span from = reads ? request->remote : request->local, to = reads ? request->local : request->remote;

	for (uint64_t done = 0; done < from.length; done += WIRE_MTU) {
		struct iovec part = {request->bytes, from.length - done < WIRE_MTU ? from.length - done : WIRE_MTU};

		if (!move_bytes(source, from.address + done, part, false) || !move_bytes(sink, to.address + done, part, true))
			return false;
	}
	return true;
}
