# shm's part of libfabric.yaml.
providers:
  - name: shm
    components: [shm, core, util, util_mr, util_srx]
    covers:
      - {from: 1.19.0, to: 2.4.0, generation: resp-queue}
      - {from: 2.5.0, generation: return-queue}
    main: af8ddbe92
    revisions:
      - {commit: af8ddbe92, like: 2.6.0, with: [srx-unspec-lock, shm-insert-without-ep-lock]}

fixes:
  # Upstream's commits, oldest first.
  - id: shm-failed-message-frees-entry
    component: shm
    commit: 6ee18d853
    summary: An unexpected message that cannot be kept gives its receive entry back
    avoid: There is no way round it when memory is short.
    releases: [1.19.0]
    generation: resp-queue
  - id: shm-sar-before-commands
    component: shm
    commit: 2f3b67e97
    summary: Progress goes on with segmented messages before it takes new commands
    releases: [1.20.0]
    generation: resp-queue
    kind: change
  - id: shm-sends-under-ep-lock
    component: shm
    commit: 37f1d6d59
    summary: Sends take the endpoint's lock, and no longer one of their own
    releases: [1.20.0]
    generation: resp-queue
    kind: change
  - id: shm-sar-status-set-last
    component: shm
    commit: 583c1c495
    summary: A segmented send that finds no free buffer no longer blocks every later send to that peer
    avoid: Let at most four endpoints send long or delivery-complete messages to one peer at a time.
    releases: [1.20.0]
    generation: resp-queue
  - id: shm-unexpected-checks-memory
    component: shm
    commit: 0fe7d58a5
    also: [9ac458dbb]
    summary: Keeping an unexpected message checks that its buffers were allocated
    avoid: Post receives before their messages come.
    releases: [1.20.0]
    generation: resp-queue
  - id: shm-mapping-locked
    component: shm
    commit: 227162f70
    summary: A peer's region is mapped under the map's lock, so two threads cannot both map it
    releases: [1.21.0]
    generation: resp-queue
    kind: change
  - id: shm-deletion-locked
    component: shm
    commit: 7f23127e8
    also: [a6f4a66d5]
    summary: Deleting a peer checks under the map's lock that it is still there
    avoid: Insert and remove addresses from one thread at a time.
    releases: [1.21.0]
    generation: resp-queue
  - id: shm-discard-completes-send
    component: shm
    commit: efe339e97
    also: [b8849e966]
    summary: Discarding a message tells its sender that it is done
    avoid: Receive every message, instead of discarding it or closing its endpoint.
    releases: [1.20.2, 1.21.0]
    generation: resp-queue
  - id: shm-buffering-checks-memory
    component: shm
    commit: 5bdac0610
    also: [245f9b30a, 717cedd04]
    summary: Keeping the segments of an unexpected message checks that each buffer was allocated
    avoid: Post receives before their messages come.
    releases: [1.21.1, 1.22.0]
    generation: resp-queue
  - id: shm-map-on-first-use
    component: shm
    commit: 607be0b80
    summary: A peer's region is mapped when it is first needed, and a connection request checks that it could be
    avoid: Insert a peer's address before it sends, and keep it alive until its first message has come.
    releases: [2.0.0]
    generation: resp-queue
    needs: [shm-mapping-locked, shm-deletion-locked]
  - id: shm-unmap-region
    component: shm
    commit: 331b42562
    summary: The connection request of a restarted peer maps its new region, instead of using the one just unmapped
    avoid: Give a restarted process a new endpoint name.
    releases: [2.0.0]
    generation: resp-queue
    needs: [shm-map-on-first-use]
  - id: shm-setopt-before-enable
    component: shm
    commit: 5eff15c1e
    also: [db8e5cdad]
    summary: FI_OPT_MIN_MULTI_RECV can be set before fi_enable
    avoid: Set the option after fi_enable.
    releases: [2.0.0]
    generation: resp-queue
  - id: shm-name-compare
    component: shm
    commit: 442fa8991
    summary: Removing a peer unmaps its region, instead of taking it for one of this process
    avoid: There is no way round it; each peer keeps one mapping until the process ends.
    releases: [2.1.0]
    generation: resp-queue
    needs: [shm-unmap-region]
  - id: shm-close-frees-entries
    component: shm
    commit: 6fbb36f99
    also: [164204ef6]
    summary: Close gives back the receive entries of messages that are still arriving
    avoid: Let segmented messages complete before you close their endpoint.
    releases: [2.1.0]
    generation: resp-queue
  - id: shm-progress-before-enable
    component: shm
    commit: 4443df53e
    summary: Progress skips an endpoint that is bound but not yet enabled
    avoid: Let nobody read a CQ between the binding and the enabling of an endpoint.
    releases: [2.2.0]
    generation: resp-queue
  - id: shm-close-locks-entries
    component: shm
    commit: c3ac3663d
    summary: Close gives back receive entries under the endpoint's lock
    avoid: Let no other thread read an endpoint's CQs while it closes.
    releases: [2.2.0]
    generation: resp-queue
    needs: [shm-close-frees-entries]
  - id: shm-srx-frees-unexpected
    component: shm
    commit: 21f78d55e
    also: [ac86851e6]
    summary: Only the shared receive context frees unexpected messages at close
    avoid: Receive every message before you close its endpoint.
    releases: [2.2.0]
    generation: resp-queue
    needs: [shm-close-frees-entries]
  - id: shm-rename-and-retry
    component: shm
    commit: 0fb02def3
    also: [7c0e4b2f7]
    summary: Enable tries another name if its own is taken, and goes on after any other failure to make the region
    releases: [2.2.0]
    generation: resp-queue
    kind: change
  - id: shm-insert-locks-srx
    component: shm
    commit: 12794cda0
    summary: Inserting an address walks the unexpected messages under the endpoint's lock
    avoid: Let no other thread receive or read a CQ while you insert an address.
    releases: [2.3.0]
  - id: shm-close-drops-unexpected
    component: shm
    commit: 1a1c5dd02
    summary: Close frees unexpected messages without reaching into their senders' regions
    avoid: Receive all of a peer's messages before you remove its address.
    releases: [2.6.0]
    generation: return-queue
  - id: shm-error-flag
    component: shm
    commit: 82e783256
    also: [ed21c51e8]
    summary: A flag of the command replaces its status
    releases: [2.6.0]
    generation: return-queue
    kind: change
  - id: shm-reads-skip-inject
    component: shm
    commit: 40a0c6653
    also: [63617890e]
    summary: A short read no longer goes through an inject buffer
    releases: [2.6.0]
    generation: return-queue
    kind: change
  - id: shm-locked-inject-pool
    component: shm
    commit: f1ca63541
    also: [c303a1d13]
    summary: Inject buffers come from the receiver's region again, under a spinlock
    releases: [2.6.0]
    generation: return-queue
    kind: change
  - id: shm-error-flag-only-on-error
    component: shm
    commit: "095820714"
    also: [71569344e]
    summary: Keeping a later batch of an unexpected message no longer fails its send
    avoid: Post the receives of segmented messages before they come.
    releases: [2.6.0]
    generation: return-queue
    needs: [shm-error-flag]
  - id: shm-discard-keeps-copy
    component: shm
    commit: 81a3234ee
    also: [d190bad0f]
    summary: Discarding a message no longer hands its sender the receiver's private copy of the command
    avoid: Receive every message instead of discarding it.
    releases: [2.6.0]
    generation: return-queue
    needs: [shm-locked-inject-pool]
  - id: shm-insert-without-ep-lock
    component: shm
    commit: be55a498c
    summary: Inserting an address no longer takes an endpoint's lock inside the AV's, the reverse of a connection request's order
    avoid: Let no other thread read a CQ while you insert an address.
    releases: []
    generation: return-queue
    needs: [shm-insert-locks-srx, srx-unspec-lock]

  # Our own fixes.
  - id: shm-close-leaves-queues-first
    component: shm
    summary: Close takes an endpoint off its CQs and counters before it frees the receive context
    avoid: Let no other thread read an endpoint's CQs or counters while it closes.
    releases: []
    ours: true
  - id: shm-close-leaves-wait-objects
    component: shm
    summary: Close takes an endpoint out of the wait objects of its CQs and counters
    avoid: Make no blocking call on a CQ or counter once one of its endpoints has closed.
    releases: []
    ours: true
  - id: shm-close-revokes-commands
    component: shm
    summary: A peer does not copy to or from the buffers of an endpoint that has closed
    avoid: Let sends, writes and reads over 4 KiB, and all reads, complete before you free their buffers, even after the close.
    releases: []
    ours: true
  - id: shm-close-frees-matched-receives
    component: shm
    summary: Close gives back the receive entry of a segmented message that is still arriving
    avoid: Let segmented messages complete before you close their endpoint.
    releases: []
    generation: return-queue
    ours: true
  - id: shm-frees-unqueued-entry
    component: shm
    summary: An unexpected message that is on no queue is not unlinked when it is freed
    avoid: Insert a peer's address before it sends, or take every claimed message before you close.
    releases: []
    ours: true
  - id: shm-enable-publishes-last
    component: shm
    summary: Progress skips an endpoint until its enable has finished
    avoid: Let no other thread read a CQ or counter while one of its endpoints is enabled.
    releases: []
    ours: true
  - id: shm-enable-checks-region
    component: shm
    summary: Enable fails if the region could not be made
    avoid: There is no way round it when memory is short.
    releases: []
    ours: true
  - id: shm-av-skips-unready-endpoints
    component: shm
    summary: An AV walks its endpoints under the list's lock, and skips those that are not enabled or are closing
    avoid: Insert, remove and first use an address only while every endpoint of its AV is enabled and stays open.
    releases: []
    ours: true
  - id: shm-busy-av-keeps-peers
    component: shm
    summary: A refused close of an AV leaves its peers mapped
    avoid: Close an AV only after its endpoints.
    releases: []
    generation: return-queue
    ours: true
  - id: shm-regions-outlive-removal
    component: shm
    summary: A peer's region stays mapped until the AV closes, and each command is handled in the region that it came from
    avoid: Remove an address only when its peer has nothing in flight and sends no more.
    releases: []
    generation: return-queue
    ours: true
  - id: shm-remap-locks-once
    component: shm
    summary: The connection request of a restarted peer takes the AV's lock once
    avoid: Give a restarted process a new endpoint name.
    releases: []
    generation: return-queue
    ours: true
  - id: shm-remap-resets-endpoints
    component: shm
    summary: When a peer's region is replaced, every endpoint of the AV shakes hands with it again
    avoid: Give a restarted process a new endpoint name.
    releases: []
    generation: return-queue
    ours: true
  - id: shm-send-notices-restart
    component: shm
    summary: A send checks that the process behind a peer's region is alive, and maps the region anew if not
    avoid: Remove and insert the address of a peer that has restarted, and give up on a post after a time.
    releases: []
    generation: return-queue
    needs: [shm-remap-resets-endpoints, shm-regions-outlive-removal]
    ours: true
  - id: shm-dead-peer-fails-transfers
    component: shm
    summary: Progress fails the transfers that wait for a peer whose process has died
    avoid: Wait with a timeout, and close the endpoint once a peer has died.
    releases: []
    generation: return-queue
    needs: [shm-regions-outlive-removal]
    ours: true
  - id: shm-locks-survive-peers
    component: shm
    summary: A region's lock, and a slot of its queue, are taken back from a process that has died
    avoid: There is no way round it but to stop peers only while they are idle.
    releases: []
    ours: true
  - id: shm-reports-truncation
    component: shm
    summary: A message that is longer than its receive ends with FI_ETRUNC in every protocol
    avoid: Post no receive that is shorter than a message over 192 bytes that it may match.
    releases: []
    generation: return-queue
    ours: true
  - id: shm-discard-drops-segments
    component: shm
    summary: The later segments of a discarded message are dropped
    avoid: Receive segmented messages instead of discarding them.
    releases: []
    generation: return-queue
    ours: true
  - id: shm-checks-pending-entry
    component: shm
    summary: A transfer checks that its pending entry was allocated
    avoid: There is no way round it when memory is short.
    releases: []
    generation: return-queue
    ours: true
  - id: shm-frees-context-once
    component: shm
    summary: An unexpected message that cannot be kept frees its context once
    avoid: Post receives before their messages come.
    releases: []
    generation: return-queue
    ours: true
  - id: shm-failed-cq-freed
    component: shm
    summary: A CQ open that runs out of memory frees the CQ
    avoid: There is no way round it when memory is short.
    releases: []
    ours: true
