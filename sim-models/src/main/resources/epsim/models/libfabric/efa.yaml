# efa's part of libfabric.yaml.
providers:
  - name: efa
    components: [efa, core, util, util_mr, util_srx]
    covers: [{from: 2.1.0}]
    main: af8ddbe92
    revisions:
      - {commit: 0fd65de, like: 2.2.0, with: [handshake-ignores-lost-peer, close-in-one-lock, drain-after-qp-destroy, implicit-av]}
      - commit: af8ddbe92
        like: 2.6.0
        with:
          - rxe-outlives-its-packets
          - removal-clears-ope
          - early-qp-number
          - srx-unspec-lock
          - av-without-srx-lock
          - lists-per-endpoint
          - progress-ep-list
          - srx-lock-only-thread-safe
          - held-ops-counted-once
          - read-message-count-is-atomic
          - inject-raises-counter
          - failed-handle-unlocks
          - failed-counter-is-destructed
          - fallback-checks-its-receive
          - counter-wait-unlocked
          - posts-use-cached-lkey
          - regions-from-pool
          - failed-conn-keeps-lock

fixes:
  # Upstream's commits, oldest first.
  - id: qp-table-cq-locks
    component: efa
    commit: 66fe37169
    summary: A QP's table slot is set and cleared under the CQ locks
    releases: [2.2.0]
    kind: change
  - id: domain-open-locks-list
    component: efa
    commit: 2186aad5b
    summary: Opening a domain adds it to the global list under a lock
    avoid: Open one domain at a time.
    releases: [2.2.0]
  - id: srx-lock-for-completion
    component: efa
    commit: 0a63f00cc
    summary: srx_lock is a real lock at every threading level but FI_THREAD_DOMAIN
    avoid: Use FI_THREAD_SAFE.
    releases: [2.2.0]
  - id: release-unlinks-ope
    component: efa
    commit: "428279083"
    summary: An op leaves the long-CTS list when it is released, not only when its send completes
    avoid: Let long sends complete before you close their endpoint, or give each endpoint a domain of its own.
    releases: [2.2.0]
  - id: pool-teardown-lock
    component: efa
    commit: c82555f37
    summary: Close releases the endpoint's ops under srx_lock
    avoid: Let no other thread read a CQ of the domain while an endpoint closes.
    releases: [2.2.0]
  - id: domain-close-locks-list
    component: efa
    commit: 2015b6c6c
    summary: Closing a domain takes it off the global list under that lock
    avoid: Close a domain only while no other thread opens or closes one.
    releases: [2.2.0]
    needs: [domain-open-locks-list]
  - id: close-unlinks-peers
    component: efa
    commit: 24df507df
    summary: Close takes the endpoint's peers off the domain's list of queued handshakes
    avoid: Give each endpoint a domain of its own, and read none of its CQs after the close.
    releases: [2.2.0]
  - id: peers-per-endpoint
    component: efa
    commit: 298503d9e
    also: [4016fd5fd]
    summary: An endpoint makes its own peer for an address when it first needs one
    releases: [2.2.0]
    kind: change
  - id: qp-table-after-destroy
    component: efa
    commit: cf99bc964
    summary: A QP's table slot is cleared after the QP is destroyed, in the same hold of the CQ locks
    avoid: Let no other thread read a CQ of the domain while an endpoint closes.
    releases: [2.2.0]
  - id: ah-per-domain
    component: efa
    commit: faf13301a
    summary: Address handles belong to the domain, whose close destroys those that are left
    releases: [2.2.0]
    kind: change
  - id: buffers-only-if-enabled
    component: efa
    commit: 91e8c0c0e
    summary: A read of a CQ or counter posts receive buffers only for endpoints that are enabled
    avoid: Enable every endpoint that is bound to a CQ before you read that CQ.
    releases: [2.2.0]
  - id: handshake-ignores-lost-peer
    component: efa
    commit: bf64de756
    summary: A handshake to a peer that does not respond is dropped, where it was an error for the EQ or else an abort
    releases: [2.3.0]
    kind: change
  - id: close-in-one-lock
    component: efa
    commit: 31ae3d53d
    summary: Close destroys the QP and releases the ops in one hold of srx_lock
    avoid: Let no other thread read a CQ of the domain while an endpoint closes.
    releases: [2.3.0]
  - id: drain-after-qp-destroy
    component: efa
    commit: 7bda67304
    summary: Close drains the destroyed QP's completions, so that a new QP with its number does not get them
    avoid: Give each new endpoint a new CQ.
    releases: [2.3.0]
  - id: implicit-av
    component: efa
    commit: 3cb5e1ed3
    also: [12794cda0]
    summary: A stranger's address is implicit until it is inserted, and inserting takes srx_lock
    releases: [2.3.0]
    kind: change
  - id: close-discards-completions
    component: efa
    commit: 6d377df19
    summary: While close waits, it discards the endpoint's completions and does not walk the long-CTS list
    releases: [2.3.0]
    kind: change
  - id: held-ops-counted-each-try
    component: efa
    commit: d26964145
    summary: Every retry of an operation that waits for a handshake lowers the count of such operations, until it wraps
    releases: [2.3.0]
    kind: change
  - id: ignore-stale-completions
    component: efa
    commit: 0bc2b5971
    also: [2b45dbd81]
    summary: A completion of a destroyed QP is no longer an error entry for the application
    releases: [2.3.1, 2.4.0]
    kind: change
  - id: qp-lifecycle-lock
    component: efa
    commit: 7d6074996
    also: [8ba0d564a]
    summary: No QP is created on a CQ between the destruction of another and the drain of its completions
    avoid: Enable no endpoint while another thread closes one on the same CQ.
    releases: [2.3.1, 2.4.0]
    needs: [qp-table-after-destroy, drain-after-qp-destroy]
  - id: clear-queued-flags
    component: efa
    commit: 9d88b106c
    also: [83a33421b]
    summary: A failed op loses its queued flags, so it leaves the list of queued ops only once
    avoid: There is no way round it, other than a build with the fix.
    releases: [2.3.1, 2.4.0]
  - id: ope-error-state
    component: efa
    commit: 5799accf1
    also: [da9d076d0]
    summary: A failed op gets an error state, so it leaves the long-CTS list only once
    avoid: Give each endpoint a domain of its own, which keeps the damage from other endpoints' operations. There is no way round the repeated unlink itself.
    releases: [2.3.1, 2.4.0]
  - id: close-destructs-peers
    component: efa
    commit: 6e4645de3
    also: [11803be67, c68c24f8e, 6736ea389]
    summary: Close destructs the endpoint's peers, instead of only unlinking them
    releases: [2.3.1, 2.4.0]
    kind: change
  - id: peer-pool-at-open
    component: efa
    commit: c8590e99c
    also: [0c4ad7a22]
    summary: Open allocates room for 1,024 peers, so that a first send does not have to
    avoid: There is no way round it, other than not running out of memory.
    releases: [2.3.1, 2.4.0]
  - id: failed-message-slides-window
    component: efa
    commit: 563a50669
    summary: A message that fails no longer holds up its sender's later ones
    avoid: Post no receive that is shorter than a message of 1 MiB or more.
    releases: [2.4.0]
  - id: packet-list-flags
    component: efa
    commit: ef67891db
    also: [9ffd0ef65]
    summary: A packet leaves its op's queue when it is released, so it is released only once
    avoid: There is no way round it, other than a build with the fix.
    releases: [2.3.1, 2.4.0]
  - id: reorder-buffers-at-open
    component: efa
    commit: 89daf255c
    also: [ca48f48bc]
    summary: Open allocates the peers' reorder buffers, so that a first send does not have to
    avoid: There is no way round it, other than not running out of memory.
    releases: [2.3.1, 2.4.0]
    needs: [close-destructs-peers]
  - id: av-remove-lock
    component: efa
    commit: 966723faa
    also: [f51b834c8]
    summary: Removing an address destructs its peers under srx_lock
    avoid: Let no other thread read a CQ of the domain while you remove an address.
    releases: [2.3.1, 2.4.0]
  - id: close-keeps-reposted-ack
    component: efa
    commit: b4309948d
    also: [2abe50ba2]
    summary: Close does not release an op whose RECEIPT or EOR it has just posted again
    avoid: After a delivery-complete or long-read message, read the CQ for a while before you close.
    releases: [2.3.1, 2.4.0]
  - id: few-reorder-buffers
    component: efa
    commit: 7232f8af1
    also: [c871f19c5]
    summary: The pool of reorder buffers grows by 16, not by 1,024
    releases: [2.3.1, 2.4.0]
    kind: change
  - id: av-lock-order
    component: efa
    commit: 8a244dc5d
    summary: AV calls take srx_lock before the AV's lock, as a CQ read does
    avoid: Let no other thread read a CQ of the domain while you insert or remove an address.
    releases: [2.4.0]
    needs: [av-remove-lock]
  - id: handles-are-evicted
    component: efa
    commit: 4f20e5485
    summary: When the device has no room for an address handle, an implicit one is evicted
    releases: [2.4.0]
    kind: change
  - id: rdma-ignores-removed-peer
    component: efa
    commit: ff0ef7295
    summary: The completion of an RDMA request to a removed address no longer releases its op again
    avoid: Let all operations with a peer complete before you remove its address.
    releases: [2.4.0]
  - id: counter-takes-cq-lock
    component: efa
    commit: e5964d98d
    summary: Reading a counter polls each CQ under that CQ's lock
    avoid: With efa-direct, let no other thread read a CQ or close an endpoint while you read a counter of those endpoints.
    releases: [2.4.0]
  - id: send-pools-at-open
    component: efa
    commit: c05b23871
    summary: Open allocates the pools of ops and of packets to send, instead of the first send
    releases: [2.4.0]
    kind: change
  - id: peers-in-conn
    component: efa
    commit: 865ec28ae
    summary: An address keeps the map of its peers, so removing it does not walk the AV's endpoints
    avoid: Remove no address while another thread binds or closes an endpoint of that AV.
    releases: [2.5.0]
  - id: blocking-reads
    component: efa
    commit: 51b0571fe
    summary: A CQ can have a wait object, for fi_cq_sread and fi_cq_signal
    releases: [2.5.0]
    kind: change
  - id: registration-count-is-atomic
    component: efa
    commit: 449aed920
    summary: A domain's count of its registrations is atomic
    avoid: The race only spoils a number in the log.
    releases: [2.5.0]
  - id: overflow-is-copied
    component: efa
    commit: 331a17fb0
    summary: A message beyond the reorder window is copied, so that it does not hold one of the device's buffers
    avoid: Keep FI_EFA_RECVWIN_SIZE larger than the number of messages that a peer has in flight.
    releases: [2.5.0]
  - id: reorder-buffer-per-peer
    component: efa
    commit: bd987ab20
    summary: The pool of reorder buffers grows by 1,024 again, as that of the peers does
    releases: [2.5.0]
    kind: change
  - id: failed-read-keeps-packet
    component: efa
    commit: 2b1350b47
    summary: A long-read request that fails is released once, by the caller
    avoid: Post no receive that is shorter than a message of 1 MiB or more.
    releases: [2.5.0]
  - id: failed-match-reports-once
    component: efa
    commit: 9ed846697
    summary: A receive that fails as it is posted has only its error entry, and the call succeeds
    avoid: Post no receive that is shorter than a message of 1 MiB or more.
    releases: [2.5.0]
  - id: failed-enable-keeps-lock
    component: efa
    commit: fb26abea9
    summary: A failed enable destroys its QP without taking the CQ locks a second time
    avoid: "There is no way round it if the QP does not start: fi_enable never returns."
    releases: [2.5.0]
    needs: [qp-lifecycle-lock]
  - id: refused-handle-fails-insert
    component: efa
    commit: 3f1f66b77
    summary: An address whose handle the device refuses is not inserted
    avoid: Insert only addresses that the device can reach.
    releases: [2.5.0]
  - id: close-waits-for-acks-only
    component: efa
    commit: d918331f1
    summary: Close no longer waits for packets in flight, other than RECEIPT and EOR
    releases: [2.5.0]
    kind: change
  - id: count-before-completion
    component: efa
    commit: 5fe88c5fa
    summary: A sent packet is counted before its handler may release the op
    releases: [2.5.0]
    kind: change
  - id: self-ah-lock
    component: efa
    commit: "73c276943"
    summary: Enable takes srx_lock for its address handle, and so waits for a close before it registers its CQs
    releases: [2.5.0]
    kind: change
  - id: device-qp-table
    component: efa
    commit: d4129b771
    summary: The QP table and a new lock belong to the device, whose QP numbers all domains and CQs share
    avoid: Enable no endpoint while another thread closes one on the same device.
    releases: [2.5.0]
    needs: [qp-lifecycle-lock]
  - id: send-outlives-its-receipt
    component: efa
    commit: 95bc897c1
    summary: A delivery-complete send is released only once its packets have completed too
    avoid: There is no way round it, other than a build with the fix.
    releases: [2.5.0]
    needs: [count-before-completion]
  - id: peer-lookup-lock
    component: efa
    commit: 1670f2b24
    summary: A send looks up or creates its peer under srx_lock
    avoid: Let no other thread use the domain during an endpoint's first send to an address.
    releases: [2.5.0]
  - id: rdm-has-own-regions
    component: efa
    commit: "278379282"
    summary: An RDM domain's regions have functions of their own
    releases: [2.6.0]
    kind: change
  - id: receipt-unlinks-send
    component: efa
    commit: 75a1a6146
    also: [9c0f7d682]
    summary: A long send leaves the long-CTS list with its receipt, not only when it is released
    releases: [2.5.1, 2.6.0]
    kind: change
  - id: send-in-one-lock
    component: efa
    commit: 740233efa
    summary: A send holds srx_lock once, for the look-up of its peer too
    releases: [2.6.0]
    kind: change
  - id: receipts-without-handshake
    component: efa
    commit: "279134145"
    summary: A delivery-complete send does not wait for its peer's handshake
    releases: [2.6.0]
    kind: change
  - id: partial-write-keeps-txe
    component: efa
    commit: a2267bf52
    summary: A write that is refused after some of its RDMA requests were posted keeps its op until they complete
    avoid: Give each fi_writemsg one local and one remote segment.
    releases: [2.6.0]
  - id: partial-read-keeps-txe
    component: efa
    commit: 0e9b87394
    summary: A read that is refused after some of its RDMA requests were posted keeps its op until they complete
    avoid: Give each fi_readmsg one local and one remote segment.
    releases: [2.6.0]
  - id: refused-post-has-no-error
    component: efa
    commit: 3238a5169
    summary: Such a refused write or read gets no error entry when a posted request fails
    avoid: Give each write and read one local and one remote segment.
    releases: [2.6.0]
  - id: counter-close-never-refuses
    component: efa
    commit: 9672b8f61
    summary: Closing a counter frees it even if an endpoint is still bound to it
    releases: [2.6.0]
    kind: change
  - id: domain-close-never-refuses
    component: efa
    commit: 3f8b6150a
    summary: Closing a domain frees it even if it still has objects
    releases: [2.6.0]
    kind: change
  - id: failed-open-destroys-pools
    component: efa
    commit: 5a91e3e0f
    summary: An endpoint whose last allocation fails gives back its pools
    avoid: There is no way round it, other than not running out of memory.
    releases: [2.6.0]
  - id: half-made-peer-is-dropped
    component: efa
    commit: efc7c396a
    summary: A peer that gets no reorder buffer is not put in the map
    avoid: There is no way round it, other than not running out of memory.
    releases: [2.6.0]
  - id: failed-construct-closes-util-ep
    component: efa
    commit: 8af66f21d
    summary: An endpoint that gets no vector of receive requests gives back its info and its hold on the domain
    avoid: There is no way round it, other than not running out of memory.
    releases: [2.6.0]
  - id: last-data-releases-send
    component: efa
    commit: 43add5635
    summary: A delivery-complete send whose last data packet completes after the receipt is released then, not at close
    releases: [2.6.0]
    kind: change
  - id: counter-waits-for-ever
    component: efa
    commit: 2aa367722
    summary: fi_cntr_wait without a timeout goes on waiting, where it returned 0 after five tries
    avoid: Read the counter after fi_cntr_wait, and wait again if it is below the threshold.
    releases: [2.6.0]
  - id: rxe-outlives-its-packets
    component: efa
    commit: d19eac8c2
    summary: A finished receive is released only once its CTS packets have completed
    avoid: There is no way round it, other than a build with the fix.
    releases: []
    needs: [count-before-completion]
  - id: removal-clears-ope
    component: efa
    commit: 942a69982
    summary: Packets in flight to a removed address lose their op as well as their peer
    avoid: Let all operations with a peer complete before you remove its address.
    releases: []
  - id: failed-conn-keeps-lock
    component: efa
    commit: 40f07e480
    summary: A stranger's address that cannot be inserted no longer takes srx_lock a second time
    avoid: There is no way round it, other than not running out of memory.
    releases: []
  - id: regions-from-pool
    component: efa
    commit: 3ba9051b0
    also: [719ba5df3, 343f7738d, 48cd96aed]
    summary: Regions come from a pool of the domain, so a peer's emulated write no longer reads a freed one
    avoid: Close a region only when no peer's write or read of it is under way.
    releases: []
  - id: posts-use-cached-lkey
    component: efa
    commit: 9654dca4a
    also: [c236ca4b0]
    summary: A post takes its key from the region, and not from the ibv_mr that closing the region clears
    avoid: Close a region only when no peer's write or read of it is under way.
    releases: []
  - id: held-ops-counted-once
    component: efa
    commit: 1178e69d4
    summary: That count falls only when the operation leaves the queue, so later ones may wait too, where they got -FI_EAGAIN
    releases: []
    kind: change
  - id: counter-wait-unlocked
    component: efa
    commit: 31d3114b1
    summary: fi_cntr_wait no longer holds srx_lock, which it took a second time when it had to sleep
    avoid: Poll with fi_cntr_read, or use FI_THREAD_DOMAIN.
    releases: []
  - id: fallback-checks-its-receive
    component: efa
    commit: b8777264e
    summary: A long message that is offered again and has no receive is an error for the EQ, or else an abort
    avoid: Let long receives from a peer complete before you remove its address.
    releases: []
  - id: failed-counter-is-destructed
    component: efa
    commit: 49e58b743
    summary: A counter whose twin in shm cannot be opened gives back its hold on the domain
    avoid: There is no way round it, other than not running out of memory.
    releases: []
  - id: early-qp-number
    component: efa
    commit: d8a00c8c1
    summary: A failed enable clears its own slot of the QP table, not slot 0
    avoid: There is no way round it once fi_enable has failed, other than ending the process.
    releases: []
  - id: failed-handle-unlocks
    component: efa
    commit: 4f7674fbf
    summary: An address handle that cannot be allocated releases the domain's lock
    avoid: There is no way round it, other than not running out of memory.
    releases: []
  - id: inject-raises-counter
    component: efa
    commit: b1ecc7853
    summary: An inject that goes by RDMA raises its counter again
    avoid: Count only writes that are not injected.
    releases: []
  - id: av-without-srx-lock
    component: efa
    commit: 482d6bae7
    also: [121baf6ec, 2144bfd18]
    summary: AV calls take the domain's lock and the endpoint's ctrl_lock instead of srx_lock
    releases: []
    needs: [failed-handle-unlocks]
    kind: change
  - id: lists-per-endpoint
    component: efa
    commit: ed7966041
    summary: The lists of queued and long-CTS ops move from the domain to the endpoint
    releases: []
    needs: [close-discards-completions]
    kind: change
  - id: progress-ep-list
    component: efa
    commit: 81cf7d367
    summary: A CQ keeps a list of the endpoints that have work, and progresses only those
    releases: []
    needs: [close-in-one-lock, lists-per-endpoint]
    kind: change
  - id: srx-lock-only-thread-safe
    component: efa
    commit: 54538dd0b
    summary: srx_lock is a real lock only under FI_THREAD_SAFE
    releases: []
    kind: change
  - id: read-message-count-is-atomic
    component: efa
    commit: 22f16d7bf
    summary: A domain's count of long-read messages in flight is atomic
    avoid: Use FI_THREAD_SAFE.
    releases: []

  # Our own fixes.
  - id: close-keeps-srx-lock
    component: efa
    summary: Close holds srx_lock from start to end, so that no CQ read sees a half-closed endpoint
    avoid: Let no other thread read a CQ of the domain while an endpoint closes.
    releases: []
    needs: [close-in-one-lock]
    ours: true
  - id: busy-close-changes-nothing
    component: efa
    summary: Closing a domain, CQ, counter or AV that is in use returns -FI_EBUSY before it touches anything
    avoid: "Close objects in order: endpoints first, then memory regions, CQs, AVs and EQs, and the domain last."
    releases: []
    ours: true
  - id: av-remove-excludes-reads
    component: efa
    summary: Removing an address takes srx_lock before its other locks
    avoid: Let no other thread read a CQ of the domain while you remove an address.
    releases: []
    ours: true
  - id: av-insert-excludes-reads
    component: efa
    summary: Inserting an address takes srx_lock before its other locks
    avoid: Let no other thread read a CQ of the domain while you insert an address.
    releases: []
    ours: true
  - id: poll-list-counts-endpoints
    component: efa
    summary: An entry of a CQ's or a counter's poll list counts the endpoints that need it, and goes with the last
    avoid: Bind one CQ for both sends and receives, and the same counters to all of its endpoints. Enable no endpoint while another thread closes one on that CQ.
    releases: []
    ours: true
  - id: failed-enable-clears-enabled
    component: efa
    summary: An endpoint whose QP is destroyed no longer counts as enabled
    avoid: Close an endpoint whose fi_enable has failed before any thread reads its CQs again.
    releases: []
    ours: true
  - id: failed-enable-locks-drain
    component: efa
    summary: A failed enable drains the CQs under srx_lock, and not at all if its QP never started
    avoid: Let no other thread use the domain during fi_enable.
    releases: []
    ours: true
  - id: insert-skips-missing-srx
    component: efa
    summary: Inserting a known sender's address skips an endpoint that has no receive context
    avoid: Insert addresses only while every endpoint that is bound to the AV is enabled and not closing.
    releases: []
    ours: true
  - id: reinsert-resumes-peer
    component: efa
    summary: An endpoint remembers the message ids and the handshake of an address that is removed
    avoid: Do not insert an address again after you have removed it, unless the peer has a new endpoint.
    releases: []
    ours: true
  - id: removal-fails-receives
    component: efa
    summary: Removing an address fails the unfinished receives from it, whose ops stay to absorb late packets
    avoid: Let long receives from a peer complete before you remove its address.
    releases: []
    ours: true
  - id: counter-wait-keeps-timeout
    component: efa
    summary: fi_cntr_wait goes on until its timeout, where it returns 0 after five tries
    avoid: Read the counter after fi_cntr_wait, and wait again if it is below the threshold.
    releases: []
    ours: true
  - id: counter-wait-locks-progress
    component: efa
    summary: fi_cntr_wait takes srx_lock for each round of progress
    avoid: Poll with fi_cntr_read, or let no other thread use the domain meanwhile.
    releases: []
    ours: true
  - id: claims-are-tracked
    component: efa
    summary: Close discards a message that was claimed and not taken, and removing its address makes the claim fail
    avoid: Take or discard every claimed message before you close its endpoint or remove its sender.
    releases: []
    ours: true
  - id: lost-ack-is-no-error
    component: efa
    summary: A RECEIPT or EOR that fails does not give its completed receive a second entry
    avoid: Free a receive's context only when its endpoint and CQ are closed, or use neither delivery-complete nor messages of 1 MiB or more.
    releases: []
    ours: true
  - id: failed-message-keeps-order
    component: efa
    summary: Messages that wait in the reorder buffer are matched even after one of them has failed
    avoid: Post no receive that is shorter than a message of 1 MiB or more.
    releases: []
    ours: true
  - id: held-rdma-resumes
    component: efa
    summary: A write or read that waited for the handshake, and was posted in part, goes on where it stopped
    avoid: Give each write and read one local and one remote segment.
    releases: []
    ours: true
  - id: removal-unlists-acks
    component: efa
    summary: Removing an address takes its ops off the list of acknowledgements that close waits for
    avoid: Read the CQ for a while between a receive from a peer and the removal of its address.
    releases: []
    ours: true
  - id: lost-request-frees-held-ops
    component: efa
    summary: When a request fails before the handshake, the operations that wait for that fail too, or ask for it again
    avoid: Let a send to a peer complete before your first write or read to it.
    releases: []
    ours: true
