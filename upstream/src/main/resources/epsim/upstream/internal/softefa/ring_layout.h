/* ==== The software EFA device: the entries of its rings, as the provider's direct data path reads and writes them. ==== */
#ifndef SOFT_EFA_RING_LAYOUT_H
#define SOFT_EFA_RING_LAYOUT_H

#include "verbs_objects.h"

/* An address is two words of 32 bits, the low one first. Only little-endian machines have this device. */
struct ring_segment {
	uint32_t length, key;
	uint64_t address;
};

enum { RING_OPERATION = 0x0f, RING_SENDS_IMMEDIATE = 1 << 4, RING_INLINE = 1 << 5 };

struct ring_send {
	uint16_t request;
	uint8_t flags, more_flags;
	uint16_t to_number;
	uint16_t count; /* Of segments, or of inline bytes. */
	uint32_t immediate;
	uint16_t handle, hints;
	uint32_t qkey;
	uint8_t unused[12];
	union {
		struct ring_segment segments[SOFT_SEND_SEGMENTS]; /* A read or a write has the remote one first. */
		uint8_t bytes[SOFT_INLINE_BYTES];
	};
};

enum { RING_KEY = 0xffffff, RING_LAST_SEGMENT_BIT = 31 };

struct ring_receive {
	uint64_t address;
	uint16_t request, length;
	uint32_t key_and_flags;
};

enum {
	RING_PHASE = 1 << 0,
	RING_OF_SEND = 1 << 1,
	RING_OF_RECEIVE = 1 << 2,
	RING_HAS_IMMEDIATE = 1 << 3,
	RING_OPERATION_SHIFT = 4,
	RING_UNSOLICITED = 1 << 7,
};

struct ring_completion {
	uint16_t request;
	uint8_t status;
	_Atomic uint8_t flags; /* Its phase makes the entry valid, so it is written last. */
	uint16_t qp_number, length, source_handle, source_number;
	uint32_t immediate;
	union {
		uint16_t length_of_write_high;
		uint8_t source_gid[16];
	};
};

_Static_assert(sizeof(struct ring_send) == 64 && sizeof(struct ring_receive) == 16 && sizeof(struct ring_completion) == 32,
	       "the sizes of the hardware's entries");

/* struct efadv_cq_attr, which older headers lack. struct efadv_wq_attr has the last member too. */
struct ring_description {
	uint64_t comp_mask;
	void *entries;
	uint32_t entry_size, entry_count;
	void *doorbell;
	uint32_t longest_batch;
};

struct efadv_cq_attr;
struct efadv_wq_attr;

#endif
