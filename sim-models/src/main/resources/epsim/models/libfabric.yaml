# libfabric's releases and fixes, for every provider that is modelled. docs/extending.md explains the keys.
format: 1
repository: ofiwg/libfabric
latest: 2.6.0
latest-date: 2026-06-20
source-date: 2026-08-21
newer-releases: [{version: 2.7.0, date: 2026-09-18}]
older-releases: [
  1.0.0, 1.1.0, 1.1.1, 1.2.0, 1.3.0, 1.4.0, 1.4.1, 1.4.2, 1.5.0, 1.5.1, 1.5.2, 1.5.3, 1.5.4, 1.6.0,
  1.6.1]
releases: [
  1.6.2, 1.7.0, 1.7.1, 1.7.2, 1.8.0, 1.8.1, 1.9.0, 1.9.1, 1.10.0, 1.10.1, 1.11.0, 1.11.1, 1.11.2, 1.12.0,
  1.12.1, 1.13.0, 1.13.1, 1.13.2, 1.14.0, 1.14.1, 1.15.0, 1.15.1, 1.15.2, 1.16.0, 1.16.1, 1.17.0, 1.17.1,
  1.18.0, 1.18.1, 1.18.2, 1.18.3, 1.19.0, 1.19.1, 1.20.0, 1.20.1, 1.20.2, 1.21.0, 1.21.1, 1.22.0, 2.0.0,
  2.1.0, 2.2.0, 2.3.0, 2.3.1, 2.4.0, 2.5.0, 2.5.1, 2.6.0]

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
  - name: tcp
    components: [tcp, core, util]
    covers:
      - {from: 1.7.0, to: 1.7.2, generation: tcpx}
      - {from: 1.11.0, to: 1.17.1, generation: tcpx}
      - {from: 1.18.0, generation: xnet}
    main: af8ddbe92
    revisions:
      - {commit: af8ddbe92, like: 2.6.0}
  - name: rxm
    components: [rxm, tcp, core, util, util_srx]
    # A generation is that of the tcp provider under rxm.
    covers:
      - {from: 1.14.0, to: 1.17.1, generation: tcpx}
      - {from: 1.18.0, generation: xnet}
  - name: psm3
    components: [psm3]
    covers: [{from: 1.22.0}]
    main: af8ddbe92
    revisions:
      - {commit: 4eef7b965, like: 1.22.0}
      - {commit: af8ddbe92, like: 2.6.0}

fixes:
  # Upstream's commits, oldest first.
  - id: tcp-ep-lock-destroyed
    component: [tcp, util]
    commit: 1fc1befd7
    also: [1bfb00b2e]
    summary: Close takes an endpoint off its CQ's list before it destroys the endpoint's locks
    avoid: Let no other thread read an endpoint's CQs while it closes.
    releases: [1.7.0]
  - id: tcp-close-removes-events
    component: tcp
    commit: 79bd2d935
    also: [edd840806]
    summary: Close takes the endpoint's unread events out of its EQ
    avoid: Read the EQ until it is empty before you close an endpoint.
    releases: [1.7.1, 1.8.0]
    generation: tcpx
  - id: tcp-eq-close-lock
    component: tcp
    commit: 6e7b9327b
    summary: The EQ gets a lock that keeps handshakes away from an endpoint that is closing
    releases: [1.8.0]
    generation: tcpx
    kind: change
  - id: tcp-epoll-progress
    component: tcp
    commit: c3aa0a881
    summary: A CQ polls its endpoints' sockets, where it used to call each endpoint
    releases: [1.10.0]
    generation: tcpx
    kind: change
  - id: tcp-close-lock-abba
    component: tcp
    commit: ccb955a3f
    also: [a85c47b89]
    summary: Only close takes the EQ's close_lock, and it holds no endpoint lock then
    avoid: Shut an endpoint down only once, or let no other thread read the EQ meanwhile.
    releases: [1.11.1, 1.12.0]
    generation: tcpx
  - id: tcp-cm-state-machine
    component: tcp
    commit: 30b93ae02
    also: [7764b0850]
    summary: A lost connection disables the endpoint and cancels its operations
    releases: [1.11.1, 1.12.0]
    needs: [tcp-close-lock-abba]
    generation: tcpx
    kind: change
  - id: util-cq-init-double-free
    component: util
    commit: 9b4be892e
    summary: A CQ open that runs out of memory frees the completion ring once
    avoid: Do not ask for FI_SOURCE. With it, there is no way round it when memory is short.
    releases: [1.12.0]
  - id: tcp-connect-needs-cq
    component: tcp
    commit: 3fb7157b2
    summary: The handshake of an endpoint that has no CQ at all ends with FI_ENOCQ
    releases: [1.12.0]
    generation: tcpx
    kind: change
  - id: tcp-current-send
    component: tcp
    commit: 08f824992
    summary: The current send gets a struct of its own, and a send wakes the CQ's readers when it has finished, not when it has to wait
    releases: [1.13.0]
    generation: tcpx
    kind: change
  - id: tcp-cm-ctx-leak
    component: tcp
    commit: 3e193ff3d
    also: [37ce929af]
    summary: Close frees the context of a handshake that has not finished
    avoid: Wait for the handshake to end before you close the endpoint.
    releases: [1.13.2, 1.14.0]
    generation: tcpx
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
  - id: tcp-send-wakes-both-cqs
    component: tcp
    commit: a9ee970d1
    summary: A send that has to wait wakes the readers of both of its endpoint's CQs
    avoid: Poll with fi_cq_read, or give fi_cq_sread a timeout.
    releases: [1.15.0]
    generation: tcpx
  - id: tcp-close-halts-progress
    component: tcp
    commit: 2949a500f
    summary: Close takes an endpoint out of reach of progress before it takes it apart
    avoid: Let no other thread read an endpoint's CQs or EQ while it closes.
    releases: [1.15.0]
    generation: tcpx
  - id: rxm-cm-stale-event
    component: rxm
    commit: b18adfd6c
    also: [86c650250]
    summary: The CM thread only peeks while it waits, and reads the event under the endpoint's lock
    avoid: Use manual progress, so that there is no connection thread.
    releases: [1.15.0, 1.16.0]
  - id: util-cq-always-progresses
    component: util
    commit: 1eff3d3e2
    summary: A CQ read drives progress even when entries are waiting
    releases: [1.16.0]
    kind: change
  - id: tcp-enable-lock-left-held
    component: tcp
    commit: 1e172f4c0
    summary: Enabling an RDM endpoint releases the progress lock when listen fails
    avoid: Do not close an endpoint whose fi_enable has failed.
    releases: [1.17.0]
    generation: xnet
  - id: util-close-removes-events
    component: util
    commit: c9df64659
    summary: The util code takes a closing endpoint's events out of its EQ, as tcpx did for itself
    releases: [1.18.0]
    kind: change
  - id: tcp-saved-msg-lost
    component: tcp
    commit: 54cfb85f4
    summary: Messages that wait for a receive outlive the connection that brought them
    avoid: Post a tagged receive before its message comes, or keep the sender running until the receive has completed.
    releases: [1.18.0]
    generation: xnet
  - id: tcp-read-rsp-double-free
    component: tcp
    commit: a74ea0fcd
    summary: An RMA read leaves its queue when its response starts to arrive
    avoid: Let RMA reads complete before the connection ends. There is no way round it if the peer dies.
    releases: [1.18.0]
    generation: xnet
  - id: tcp-truncation-keeps-connection
    component: tcp
    commit: 5d17a0966
    also: [5bafa02c5]
    summary: A message that is too long for its receive no longer ends the connection
    releases: [1.18.1, 1.19.0]
    generation: xnet
    kind: change
  - id: tcp-domain-has-one-type
    component: tcp
    commit: 5fe83381d
    summary: A domain refuses an endpoint of another type than it was opened for
    releases: [1.19.0]
    generation: xnet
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
  - id: util-unified-progress
    component: util
    commit: f63359d02
    summary: FI_PROGRESS_CONTROL_UNIFIED can switch off the locks on the lists of endpoints
    releases: [1.21.0]
    needs: [util-genlocks]
    kind: change
  - id: tcp-subdomains
    component: tcp
    commit: 5b08723bf
    summary: Under FI_THREAD_COMPLETION, enabling an RDM endpoint moves it and its CQs to a sub-domain
    releases: [2.0.0]
    generation: xnet
    kind: change
  - id: rxm-util-srx
    component: rxm
    commit: 622a77315
    also: [b1f5e7101]
    summary: The util code's shared receive context replaces rxm's own receive queues
    releases: [2.0.0, 2.1.0]
    kind: change
  - id: util-av-genlock
    component: util
    commit: f1158e4f8
    summary: FI_PROGRESS_CONTROL_UNIFIED can switch off the lock on an AV's entries
    releases: [2.1.0]
    kind: change
  - id: rxm-auto-progress-data
    component: rxm
    commit: 6db9ee1ca
    summary: The progress thread drives transfers as well as connections
    releases: [2.2.0]
    kind: change
  - id: qp-table-cq-locks
    component: efa
    commit: 66fe37169
    summary: A QP's table slot is set and cleared under the CQ locks
    releases: [2.2.0]
    kind: change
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
  - id: nids-at-last-close
    component: psm3
    commit: b52c1c771
    also: [c81bcb557]
    summary: The table of local NICs gets a lock, and only the last endpoint's close frees it
    avoid: Close no endpoint while another thread connects one.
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
  - id: packet-list-flags
    component: efa
    commit: ef67891db
    also: [9ffd0ef65]
    summary: A packet leaves its op's queue when it is released, so it is released only once
    avoid: There is no way round it, other than a build with the fix.
    releases: [2.3.1, 2.4.0]
  - id: av-remove-lock
    component: efa
    commit: 966723faa
    also: [f51b834c8]
    summary: Removing an address destructs its peers under srx_lock
    avoid: Let no other thread read a CQ of the domain while you remove an address.
    releases: [2.3.1, 2.4.0]
  - id: unlink-unexpected-entry
    component: util_srx
    commit: b5c81f12a
    also: ["887445613"]
    summary: An unexpected message leaves its queue when it is freed with its peer
    avoid: Receive all of a peer's messages before you remove its address.
    releases: [2.3.1, 2.4.0]
  - id: av-lock-order
    component: efa
    commit: 8a244dc5d
    summary: AV calls take srx_lock before the AV's lock, as a CQ read does
    avoid: Let no other thread read a CQ of the domain while you insert or remove an address.
    releases: [2.4.0]
    needs: [av-remove-lock]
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
  - id: failed-enable-keeps-lock
    component: efa
    commit: fb26abea9
    summary: A failed enable destroys its QP without taking the CQ locks a second time
    avoid: "There is no way round it if the QP does not start: fi_enable never returns."
    releases: [2.5.0]
    needs: [qp-lifecycle-lock]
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
  - id: tcp-subdomain-keyless-regions
    component: tcp
    commit: c7956e4cc
    summary: Closing a memory region that has no key drops a reference to each sub-domain
    releases: [2.5.0]
    needs: [tcp-subdomains]
    generation: xnet
    kind: change
  - id: device-qp-table
    component: efa
    commit: d4129b771
    summary: The QP table and a new lock belong to the device, whose QP numbers all domains and CQs share
    avoid: Enable no endpoint while another thread closes one on the same device.
    releases: [2.5.0]
    needs: [qp-lifecycle-lock]
  - id: peer-lookup-lock
    component: efa
    commit: 1670f2b24
    summary: A send looks up or creates its peer under srx_lock
    avoid: Let no other thread use the domain during an endpoint's first send to an address.
    releases: [2.5.0]
  - id: send-in-one-lock
    component: efa
    commit: 740233efa
    summary: A send holds srx_lock once, for the look-up of its peer too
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
  - id: early-qp-number
    component: efa
    commit: d8a00c8c1
    summary: A failed enable clears its own slot of the QP table, not slot 0
    avoid: There is no way round it once fi_enable has failed, other than ending the process.
    releases: []
  - id: srx-unspec-lock
    component: util_srx
    commit: 6f7cc401e
    summary: The queue of unexpected messages gets a lock of its own
    releases: []
    kind: change
  - id: av-without-srx-lock
    component: efa
    commit: 482d6bae7
    also: [121baf6ec, 2144bfd18]
    summary: AV calls take the domain's lock and the endpoint's ctrl_lock instead of srx_lock
    releases: []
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

  - id: rxm-close-drains-segments
    component: rxm
    commit: 061f7bb48
    summary: Closing a connection drops its half-received segmented messages, where it took them for receive entries
    avoid: Set FI_OFI_RXM_SAR_LIMIT=0 in the senders, so that no message travels in segments.
    releases: []
    needs: [rxm-util-srx]
  # Our own fixes for efa.
  - id: close-keeps-srx-lock
    component: efa
    summary: Close holds srx_lock from start to end, so that no CQ read sees a half-closed endpoint
    avoid: Let no other thread read a CQ of the domain while an endpoint closes.
    releases: []
    needs: [close-in-one-lock]
    ours: true
  - id: busy-close-changes-nothing
    component: efa
    summary: Closing a domain, CQ or AV that is in use returns -FI_EBUSY before it touches anything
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
    summary: An entry of a CQ's poll list counts the endpoints that need it, and goes with the last
    avoid: Bind one CQ for both sends and receives, and enable no endpoint while another thread closes one on that CQ.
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
    summary: Removing an address fails the long receives from it, whose ops stay to absorb late data
    avoid: Let long receives from a peer complete before you remove its address.
    releases: []
    ours: true

  # Our own fixes for tcp.
  - id: receive-resumes-all
    component: tcp
    summary: Posting an untagged receive resumes every stalled connection of the domain, not only the first
    avoid: Give each endpoint a domain of its own, or keep receives posted on all endpoints.
    releases: []
    generation: xnet
    ours: true
  - id: receive-searches-own-messages
    component: tcp
    summary: A tagged receive from any source searches only the messages that were saved for its endpoint
    avoid: Give each endpoint a domain of its own, or tags that no other endpoint of the domain uses.
    releases: []
    generation: xnet
    ours: true
  - id: busy-close-changes-nothing
    component: [tcp, rxm]
    summary: Closing a domain, CQ or EQ that is in use returns -FI_EBUSY before it touches anything
    avoid: "Close objects in order: endpoints first, then memory regions, CQs, AVs and EQs, and the domain last."
    releases: []
    ours: true
  - id: peer-address-locked
    component: [tcp, rxm]
    summary: What ties a peer to its fi_addr is written and read under the AV's lock
    avoid: Insert a peer's address before it sends, or let no other thread read a CQ meanwhile.
    releases: []
    ours: true
  - id: subdomains-skip-keyless-regions
    component: tcp
    summary: A memory region without a key is neither registered with the sub-domains nor released from them
    avoid: Use another threading level than FI_THREAD_COMPLETION, or register no memory in that domain.
    releases: []
    needs: [tcp-subdomains]
    generation: xnet
    ours: true
  - id: subdomains-refuse-busy-close
    component: tcp
    summary: Closing a domain or AV returns -FI_EBUSY while it, or its part in a sub-domain, is in use
    avoid: Close every endpoint before its AV and its domain.
    releases: []
    needs: [subdomains-skip-keyless-regions]
    generation: xnet
    ours: true
  - id: subdomains-watch-at-enable
    component: tcp
    summary: A CQ's wait object gets its descriptor when the CQ moves to a sub-domain, not when it is opened
    avoid: Use another threading level than FI_THREAD_COMPLETION, or open CQs without a wait object.
    releases: []
    needs: [tcp-subdomains]
    generation: xnet
    ours: true
  - id: subdomains-close-without-engine
    component: tcp
    summary: Closing an endpoint that never moved to a sub-domain takes no progress lock, and looks for no connections
    avoid: Use another threading level than FI_THREAD_COMPLETION, or close only endpoints that have been enabled.
    releases: []
    needs: [tcp-subdomains]
    generation: xnet
    ours: true
  - id: subdomains-copy-peers
    component: tcp
    summary: An AV's copy in a sub-domain gets a peer for each address
    avoid: Use another threading level than FI_THREAD_COMPLETION, or insert addresses only after fi_enable.
    releases: []
    needs: [tcp-subdomains]
    generation: xnet
    ours: true
  - id: subdomains-close-failed-copy
    component: tcp
    summary: An AV's copy that cannot be filled or listed is closed, and the enable fails
    avoid: Use another threading level than FI_THREAD_COMPLETION.
    releases: []
    needs: [tcp-subdomains]
    generation: xnet
    ours: true
  - id: partial-message-leaves-queue
    component: tcp
    summary: A message that is being saved when its connection ends leaves its queue and is freed
    avoid: Post a tagged receive before its message comes.
    releases: []
    needs: [tcp-saved-msg-lost]
    generation: xnet
    ours: true
  - id: read-leaves-queue
    component: tcp
    summary: An RMA read leaves its queue when its response starts to arrive, as it does in xnet
    avoid: Let RMA reads complete before you close the endpoint. There is no way round it if the peer dies.
    releases: []
    needs: [tcp-cm-state-machine]
    generation: tcpx
    ours: true
  - id: wait-rechecks-wakeup
    component: tcp
    summary: A blocking read looks for fi_cq_signal once more after it has reset the wait object
    avoid: Give fi_cq_sread a timeout, or repeat fi_cq_signal until the reader has returned.
    releases: []
    ours: true
  - id: send-checks-receive-cq
    component: tcp
    summary: A send looks at the receive CQ's wait object only if the endpoint has a receive CQ
    avoid: Bind a CQ for receives too, even if the endpoint only sends.
    releases: []
    needs: [tcp-send-wakes-both-cqs]
    generation: tcpx
    ours: true
  - id: close-drops-accepted-sockets
    component: tcp
    summary: Closing an RDM endpoint closes the sockets that it has accepted and whose connection request it has not read
    avoid: Close an endpoint only when no peer is about to send it a first message, or read no CQ of the domain afterwards.
    releases: []
    generation: xnet
    ours: true
  - id: close-reports-nothing
    component: [tcp, rxm]
    summary: Closing an application's endpoint drops its outstanding operations without error entries
    avoid: Let operations complete before you close, or ignore error entries of a closed endpoint without following their context.
    releases: []
    ours: true

  # Our own fixes for rxm.
  - id: close-leaves-cqs-first
    component: rxm
    summary: Close takes the endpoint off its CQs' lists before it takes anything apart
    avoid: Let no other thread read an endpoint's CQs while it closes.
    releases: []
    ours: true
  - id: progress-waits-for-enable
    component: rxm
    summary: A CQ read skips an endpoint that has not been enabled
    avoid: Read no CQ between binding an endpoint to it and enabling that endpoint.
    releases: []
    ours: true
  - id: close-leaves-wait-objects
    component: rxm
    summary: Close takes the endpoint's tcp queues out of its CQs' wait objects
    avoid: After closing an endpoint, read its CQs only with fi_cq_read.
    releases: []
    ours: true
  - id: srx-closed-once
    component: rxm
    summary: The endpoint forgets its receive context, under its lock, before it frees it
    avoid: Do not close an endpoint whose fi_enable has failed.
    releases: []
    needs: [rxm-util-srx]
    ours: true
  - id: insert-locks-endpoints
    component: rxm
    summary: Inserting an address locks the AV's list of endpoints, and each endpoint before it looks at it
    avoid: Insert no address while another thread closes an endpoint of that AV.
    releases: []
    needs: [srx-closed-once]
    ours: true
  - id: close-ends-rendezvous
    component: rxm
    summary: Closing a connection fails its long messages, and one that fails closes its memory region
    avoid: Let long messages complete before you close the endpoint. There is no way round it if the peer dies.
    releases: []
    ours: true
  - id: rendezvous-checks-connection
    component: rxm
    summary: A connection forgets its MSG endpoint before the flush, and a long receive fails without one
    avoid: Let long messages complete before you close the endpoint. There is no way round it if the peer dies.
    releases: []
    ours: true
  - id: close-drops-requests
    component: rxm
    summary: Closing a connection drops its rendezvous requests that no receive has matched
    avoid: Post the receive for a long message before the message comes.
    releases: []
    ours: true

  # Our own fixes for psm3.
  - id: contexts-in-bounds
    component: psm3
    summary: The test gives message n the context in slot n - 1, so that it stays inside its array
    avoid: Keep each operation's context inside its array.
    releases: []
    ours: true
  - id: alias-close-frees
    component: psm3
    summary: Closing an alias of an endpoint frees the alias
    avoid: Make no alias of an endpoint, or keep one for as long as the endpoint lives.
    releases: []
    ours: true
