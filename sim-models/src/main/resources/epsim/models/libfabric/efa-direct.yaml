# efa-direct's part of libfabric.yaml. Its queue pairs, AV and domain are efa's, and their fixes are in efa.yaml.
providers:
  - name: efa-direct
    components: [efa-direct, efa, core, util, util_mr]
    covers: [{from: 2.1.0}]
    main: af8ddbe92
    revisions:
      - commit: af8ddbe92
        like: 2.6.0
        with:
          - early-qp-number
          - av-without-srx-lock
          - srx-lock-only-thread-safe
          - failed-handle-unlocks
          - counter-wait-unlocked
          - regions-from-pool
          - posted-ope-stays

fixes:
  # Upstream's commits, oldest first.
  - id: poll-state-in-cq
    component: efa-direct
    commit: 1ab60e211
    summary: A CQ remembers that a poll of its device queue is open
    releases: [2.3.0]
    kind: change
  - id: direct-data-path
    component: efa-direct
    commit: 741ca496e
    also: [7eb525910]
    summary: The provider posts to the device's rings and polls them itself, without rdma-core
    releases: [2.3.0]
    kind: change
  - id: direct-blocking-read
    component: efa-direct
    commit: a53cd0928
    summary: A CQ may have a wait object, and blocking reads
    releases: [2.3.0]
    kind: change
  - id: bypass-util-cq
    component: efa-direct
    commit: b3abf8a40
    also: [8815f51ec, ef67305a4, dd44d9c79]
    summary: A read hands the device's entries straight to the application, and stops at an error with its poll open
    releases: [2.3.1, 2.4.0]
    needs: [poll-state-in-cq]
    kind: change
  - id: sread-has-deadline
    component: efa-direct
    commit: 3c76ff150
    also: [951e40d8b, 754c78d08]
    summary: The timeout of a blocking read holds for the whole call, and a signal gives -FI_ECANCELED
    releases: [2.5.0]
    kind: change
  - id: no-direct-self-ah
    component: efa-direct
    commit: b727989b4
    summary: An endpoint no longer has an address handle for its own host
    releases: [2.5.0]
    kind: change
  - id: drain-skips-destroyed-qp
    component: efa-direct
    commit: a7ddf36d7
    summary: A poll that a read has left open passes over its entry if that entry's QP is gone
    avoid: After each read that returns -FI_EAVAIL, or fewer entries than were asked for, call fi_cq_readerr before any endpoint of that CQ closes.
    releases: [2.5.0]
  - id: failed-query-keeps-lock
    component: efa-direct
    commit: a016ca77b
    also: [413c9c44a]
    summary: An enable that cannot learn where its QP's rings are destroys the QP without taking the CQ locks a second time
    avoid: Set FI_EFA_USE_DATA_PATH_DIRECT=0.
    releases: [2.5.0]
    needs: [failed-enable-keeps-lock]
  - id: qp-generations
    component: efa-direct
    commit: fdf1c173b
    also: [832ad22b8]
    summary: A request's id has its QP's generation, so that a later QP with that number drops the completion
    releases: [2.5.0]
    kind: change
  - id: direct-tracks-opes
    component: efa-direct
    commit: a52e5b661
    also: [c8659e84d]
    summary: With FI_EFA_TRACK_MR, each operation has a record from a pool of its endpoint
    releases: [2.5.1, 2.6.0]
    kind: change
  - id: close-clears-current-wq
    component: efa-direct
    commit: 8363c619a
    also: [25b2afbef]
    summary: Close makes an open poll forget the work queue of the QP that it frees
    avoid: After each read that returns -FI_EAVAIL, or fewer entries than were asked for, call fi_cq_readerr before any endpoint of that CQ closes.
    releases: [2.5.1, 2.6.0]
    needs: [drain-skips-destroyed-qp]
  - id: failed-cq-open-frees-err-buf
    component: efa-direct
    commit: 69a2995d3
    also: [b8c4cfe75]
    summary: A CQ whose device queue or channel cannot be made gives back its buffer for error texts
    avoid: There is no way round it, other than not running out of memory.
    releases: [2.5.1, 2.6.0]
  - id: cq-close-checks-first
    component: efa-direct
    commit: 387e7c9fc
    summary: Closing a CQ that is in use returns -FI_EBUSY before it touches the device's queue
    avoid: Close a CQ only after all endpoints that are bound to it.
    releases: [2.6.0]
  - id: failed-post-releases-ope
    component: efa-direct
    commit: 39a8f12c5
    summary: With FI_EFA_TRACK_MR, a send, write or read that is refused gives back its record
    avoid: Do not set FI_EFA_TRACK_MR.
    releases: [2.6.0]
  - id: posted-ope-stays
    component: efa-direct
    commit: 06478df0c
    summary: With FI_EFA_TRACK_MR, a send, write or read that is posted keeps its record until it completes
    avoid: Do not set FI_EFA_TRACK_MR.
    releases: []
    needs: [failed-post-releases-ope]

  # Our own fixes.
  - id: direct-close-leaves-last
    component: efa-direct
    summary: Close destroys the QP before it destroys the endpoint's lock and lets go of its CQs, counters, AV and domain
    avoid: Let no other thread read or close an endpoint's CQs or counters while it closes.
    releases: []
    needs: [poll-list-counts-endpoints]
    ours: true
  - id: close-ends-open-poll
    component: efa-direct
    summary: Close ends a poll that a read has left open, before rdma-core needs that poll's lock
    avoid: After each read that returns -FI_EAVAIL, or fewer entries than were asked for, call fi_cq_readerr before any endpoint of that CQ closes.
    releases: []
    ours: true
  - id: work-queue-failure-checked
    component: efa-direct
    summary: Enable fails if the tables of the direct data path cannot be allocated
    avoid: There is no way round it, other than not running out of memory.
    releases: []
    ours: true
  - id: address-lookups-locked
    component: efa-direct
    summary: Posts and polls look addresses up under the AV's lock
    avoid: Let no other thread post, or read a CQ or counter, while you insert or remove an address.
    releases: []
    ours: true
  - id: direct-reads-locked
    component: efa-direct
    summary: Every look at a CQ's staged entries, or at which kind of read it has, holds its ep_list_lock
    avoid: Let no other thread read a CQ while one of its endpoints is enabled or closed.
    releases: []
    ours: true
  - id: direct-posts-locked
    component: efa-direct
    summary: A post holds the lock of its CQ, and the pool of FI_EFA_TRACK_MR's records has the domain's
    avoid: Use FI_THREAD_SAFE, and do not set FI_EFA_TRACK_MR.
    releases: []
    ours: true
