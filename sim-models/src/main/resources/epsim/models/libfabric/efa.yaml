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

fixes:
  # Upstream's commits, oldest first.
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
