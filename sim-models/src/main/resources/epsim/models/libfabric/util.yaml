# util's part of libfabric.yaml.
fixes:
  # Upstream's commits, oldest first.
  - id: tcp-ep-lock-destroyed
    component: [tcp, util]
    commit: 1fc1befd7
    also: [1bfb00b2e]
    summary: Close takes an endpoint off its CQ's list before it destroys the endpoint's locks
    avoid: Let no other thread read an endpoint's CQs while it closes.
    releases: [1.7.0]
  - id: util-cq-aux-queue
    component: util
    commit: 7b062e771
    summary: A CQ's errors and overflow share one queue, and reading an overflow entry no longer frees it
    releases: [1.12.0]
    kind: change
  - id: util-cq-init-double-free
    component: util
    commit: 9b4be892e
    summary: A CQ open that runs out of memory frees the completion ring once
    avoid: Do not ask for FI_SOURCE. With it, there is no way round it when memory is short.
    releases: [1.12.0]
  - id: util-cq-list-unlocked
    component: util
    commit: 209c9a2f1
    summary: A CQ read locks the list of endpoints at every threading level
    avoid: Use FI_THREAD_SAFE, or let no other thread read an endpoint's CQs while it closes.
    releases: [1.15.0]
  - id: util-mutexes
    component: util
    commit: 599d5839b
    summary: The util objects' spinlocks become mutexes
    releases: [1.15.0]
    kind: change
  - id: util-cq-always-progresses
    component: util
    commit: 1eff3d3e2
    summary: A CQ read drives progress even when entries are waiting
    releases: [1.16.0]
    kind: change
  - id: util-cq-overflow-leak
    component: util
    commit: 87a27a04c
    summary: A completion that did not fit into its CQ's ring is freed when it is read
    avoid: Open the CQ with room for every operation that can be outstanding.
    releases: [1.15.2, 1.16.0]
    needs: [util-cq-aux-queue]
  - id: util-close-removes-events
    component: util
    commit: c9df64659
    summary: The util code takes a closing endpoint's events out of its EQ, as tcpx did for itself
    releases: [1.18.0]
    kind: change
  - id: util-ep-genlock
    component: util
    commit: 0b194cd4b
    summary: An endpoint's lock becomes a genlock, which does nothing at the same threading levels as before
    releases: [1.19.0]
    kind: change
  - id: util-genlocks
    component: util
    commit: 96f35fa29
    summary: The locks on a CQ's and an AV's list of endpoints become genlocks, which are still always mutexes
    releases: [1.20.0]
    kind: change
  - id: util-list-locks-restored
    component: util
    commit: 64b31bea3
    also: [b65701a4a]
    summary: The locks on a CQ's and an AV's list of endpoints are real again where the application serializes only its data calls
    avoid: Use FI_THREAD_SAFE, or let no other thread read an endpoint's CQs while it closes.
    releases: [1.20.0]
    needs: [util-genlocks]
  - id: util-counter-lock-restored
    component: util
    commit: 2901c26d0
    summary: The lock on a counter's list of endpoints is real again where the application serializes only its data calls
    avoid: Use FI_THREAD_SAFE, or let no other thread read an endpoint's counters while it closes.
    releases: [1.20.0]
    needs: [util-genlocks]
  - id: util-unified-progress
    component: util
    commit: f63359d02
    summary: FI_PROGRESS_CONTROL_UNIFIED can switch off the locks on the lists of endpoints
    releases: [1.21.0]
    needs: [util-genlocks]
    kind: change
  - id: srx-close-discards
    component: util_srx
    commit: 6e5d2a379
    summary: Closing a receive context drops its posted receives without error entries
    avoid: Cancel receives and read their entries before you close, or keep their contexts until the CQ is closed.
    releases: [1.22.0]
  - id: srx-cancel-releases-buffer
    component: util_srx
    commit: 2b51e426a
    summary: Cancelling a multi-receive buffer reports it as released, and is refused while a message is using it
    avoid: Take FI_ECANCELED for the release of the buffer, and cancel only when no message is arriving.
    releases: [2.1.0]
  - id: util-av-genlock
    component: util
    commit: f1158e4f8
    summary: FI_PROGRESS_CONTROL_UNIFIED can switch off the lock on an AV's entries
    releases: [2.1.0]
    kind: change
  - id: unlink-unexpected-entry
    component: util_srx
    commit: b5c81f12a
    also: ["887445613"]
    summary: An unexpected message leaves its queue when it is freed with its peer
    avoid: Receive all of a peer's messages before you remove its address.
    releases: [2.3.1, 2.4.0]
  - id: srx-unspec-lock
    component: util_srx
    commit: 6f7cc401e
    summary: The queue of unexpected messages gets a lock of its own
    releases: []
    kind: change

  # Our own fixes.
  - id: peer-address-locked
    component: [tcp, rxm]
    summary: What ties a peer to its fi_addr is written and read under the AV's lock
    avoid: Insert a peer's address before it sends, or let no other thread read a CQ meanwhile.
    releases: []
    ours: true
  - id: wait-rechecks-wakeup
    component: tcp
    summary: A blocking read looks for fi_cq_signal once more after it has reset the wait object
    avoid: Give fi_cq_sread a timeout, or repeat fi_cq_signal until the reader has returned.
    releases: []
    ours: true
  - id: cancel-finds-its-context
    component: util_srx
    summary: Cancelling an untagged receive that names its source finds the receive context where it is
    avoid: Cancel only receives that have a tag, or that are from any source.
    releases: []
    ours: true
  - id: match-reads-queue-head
    component: util_srx
    summary: A message that both a directed and a wildcard receive match goes to the older of the two, not to the queue that holds one
    avoid: Do not have untagged receives from a named source and from any source posted at the same time.
    releases: []
    ours: true
