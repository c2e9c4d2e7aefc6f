format: 1
repository: ofiwg/libfabric
latest: 2.6.0
main: af8ddbe92
unmodelled-fixes: 53
releases:
  - {version: 2.0.0, covered: false}
  - {version: 2.1.0}
  - {version: 2.2.0}
  - {version: 2.3.0}
  - {version: 2.3.1}
  - {version: 2.4.0}
  - {version: 2.5.0}
  - {version: 2.5.1}
  - {version: 2.6.0}
revisions:
  - {commit: 0fd65de, like: 2.2.0, with: [close-in-one-lock, drain-after-qp-destroy]}
  - commit: af8ddbe92
    like: 2.6.0
    with:
      - rxe-outlives-its-packets
      - removal-clears-ope
      - early-qp-number
      - av-without-srx-lock
      - lists-per-endpoint
      - progress-ep-list
      - srx-lock-only-thread-safe
fixes:
  - id: release-unlinks-ope
    commit: "428279083"
    summary: An op leaves the long-CTS list when it is released, not only when its send completes
    releases: [2.2.0]
  - id: pool-teardown-lock
    commit: c82555f37
    summary: Close releases the endpoint's ops under srx_lock
    releases: [2.2.0]
  - id: close-unlinks-peers
    commit: 24df507df
    summary: Close takes the endpoint's peers off the domain's list of queued handshakes
    releases: [2.2.0]
  - id: qp-table-after-destroy
    commit: cf99bc964
    summary: A QP's table slot is cleared after the QP is destroyed, in the same hold of the CQ locks
    releases: [2.2.0]
  - id: close-in-one-lock
    commit: 31ae3d53d
    summary: Close destroys the QP and releases the ops in one hold of srx_lock
    releases: [2.3.0]
  - id: drain-after-qp-destroy
    commit: 7bda67304
    summary: Close drains the destroyed QP's completions, so that a new QP with its number does not get them
    releases: [2.3.0]
  - id: close-discards-completions
    commit: 6d377df19
    summary: While close waits, it discards the endpoint's completions and does not walk the long-CTS list
    releases: [2.3.0]
    kind: change
  - id: ignore-stale-completions
    commit: 0bc2b5971
    also: [2b45dbd81]
    summary: A completion of a destroyed QP is no longer an error entry for the application
    releases: [2.3.1, 2.4.0]
    kind: change
  - id: qp-lifecycle-lock
    commit: 7d6074996
    also: [8ba0d564a]
    summary: No QP is created on a CQ between the destruction of another and the drain of its completions
    releases: [2.3.1, 2.4.0]
    needs: [qp-table-after-destroy, drain-after-qp-destroy]
  - id: clear-queued-flags
    commit: 9d88b106c
    also: [83a33421b]
    summary: A failed op loses its queued flags, so it leaves the list of queued ops only once
    releases: [2.3.1, 2.4.0]
  - id: ope-error-state
    commit: 5799accf1
    also: [da9d076d0]
    summary: A failed op gets an error state, so it leaves the long-CTS list only once
    releases: [2.3.1, 2.4.0]
  - id: close-destructs-peers
    commit: 6e4645de3
    also: [11803be67, c68c24f8e, 6736ea389]
    summary: Close destructs the endpoint's peers, instead of only unlinking them
    releases: [2.3.1, 2.4.0]
    kind: change
  - id: peer-pool-at-open
    commit: c8590e99c
    also: [0c4ad7a22]
    summary: Open allocates room for 1,024 peers, so that a first send does not have to
    releases: [2.3.1, 2.4.0]
  - id: packet-list-flags
    commit: ef67891db
    also: [9ffd0ef65]
    summary: A packet leaves its op's queue when it is released, so it is released only once
    releases: [2.3.1, 2.4.0]
  - id: av-remove-lock
    commit: 966723faa
    also: [f51b834c8]
    summary: Removing an address destructs its peers under srx_lock
    releases: [2.3.1, 2.4.0]
  - id: unlink-unexpected-entry
    commit: b5c81f12a
    also: ["887445613"]
    summary: An unexpected message leaves its queue when it is freed with its peer
    releases: [2.3.1, 2.4.0]
  - id: av-lock-order
    commit: 8a244dc5d
    summary: AV calls take srx_lock before the AV's lock, as a CQ read does
    releases: [2.4.0]
    needs: [av-remove-lock]
  - id: send-pools-at-open
    commit: c05b23871
    summary: Open allocates the pools of ops and of packets to send, instead of the first send
    releases: [2.4.0]
    kind: change
  - id: failed-enable-keeps-lock
    commit: fb26abea9
    summary: A failed enable destroys its QP without taking the CQ locks a second time
    releases: [2.5.0]
    needs: [qp-lifecycle-lock]
  - id: close-waits-for-acks-only
    commit: d918331f1
    summary: Close no longer waits for packets in flight, other than RECEIPT and EOR
    releases: [2.5.0]
    kind: change
  - id: count-before-completion
    commit: 5fe88c5fa
    summary: A sent packet is counted before its handler may release the op
    releases: [2.5.0]
    kind: change
  - id: self-ah-lock
    commit: "73c276943"
    summary: Enable takes srx_lock for its address handle, and so waits for a close before it registers its CQs
    releases: [2.5.0]
    kind: change
  - id: device-qp-table
    commit: d4129b771
    summary: The QP table and a new lock belong to the device, whose QP numbers all domains and CQs share
    releases: [2.5.0]
    needs: [qp-lifecycle-lock]
  - id: peer-lookup-lock
    commit: 1670f2b24
    summary: A send looks up or creates its peer under srx_lock
    releases: [2.5.0]
  - id: domain-close-never-refuses
    commit: 3f8b6150a
    summary: Closing a domain frees it even if it still has objects
    releases: [2.6.0]
    kind: change
  - id: failed-open-destroys-pools
    commit: 5a91e3e0f
    summary: An endpoint whose last allocation fails gives back its pools
    releases: [2.6.0]
  - id: rxe-outlives-its-packets
    commit: d19eac8c2
    summary: A finished receive is released only once its CTS packets have completed
    releases: []
    needs: [count-before-completion]
  - id: removal-clears-ope
    commit: 942a69982
    summary: Packets in flight to a removed address lose their op as well as their peer
    releases: []
    kind: change
  - id: early-qp-number
    commit: d8a00c8c1
    summary: A failed enable clears its own slot of the QP table, not slot 0
    releases: []
  - id: av-without-srx-lock
    commit: 482d6bae7
    also: [2144bfd18]
    summary: AV calls take the domain's lock and the endpoint's ctrl_lock instead of srx_lock
    releases: []
    kind: change
  - id: lists-per-endpoint
    commit: ed7966041
    summary: The lists of queued and long-CTS ops move from the domain to the endpoint
    releases: []
    needs: [close-discards-completions]
    kind: change
  - id: progress-ep-list
    commit: 81cf7d367
    summary: A CQ keeps a list of the endpoints that have work, and progresses only those
    releases: []
    needs: [close-in-one-lock, lists-per-endpoint]
    kind: change
  - id: srx-lock-only-thread-safe
    commit: 54538dd0b
    summary: srx_lock is a real lock only under FI_THREAD_SAFE
    releases: []
    kind: change
  - id: close-keeps-srx-lock
    summary: Close holds srx_lock from start to end, so that no CQ read sees a half-closed endpoint
    releases: []
    needs: [close-in-one-lock]
    ours: true
  - id: busy-close-changes-nothing
    summary: Closing a domain, CQ or AV that is in use returns -FI_EBUSY before it touches anything
    releases: []
    ours: true
  - id: av-remove-excludes-reads
    summary: Removing an address takes srx_lock again, before its other locks
    releases: []
    needs: [av-without-srx-lock]
    ours: true
