format: 1
repository: openucx/ucx
latest: 1.22.0
latest-date: 2026-08-03
source-date: 2026-08-21
older-releases: [1.2.0, 1.2.1, 1.2.2, 1.3.0, 1.3.1, 1.4.0]
main: 9466d104a3
components: [ucp, uct, uct_tcp]
releases:
  - {version: 1.5.0, covered: false}
  - {version: 1.5.1, covered: false}
  - {version: 1.5.2, covered: false}
  - {version: 1.6.0, covered: false}
  - {version: 1.6.1, covered: false}
  - {version: 1.7.0, generation: in-place}
  - {version: 1.8.0, generation: in-place}
  - {version: 1.8.1, covered: false}
  - {version: 1.9.0, covered: false}
  - {version: 1.10.0, covered: false}
  - {version: 1.10.1, covered: false}
  - {version: 1.11.0, generation: deferred}
  - {version: 1.11.1, generation: immediate}
  - {version: 1.11.2, generation: immediate}
  - {version: 1.12.0, generation: immediate}
  - {version: 1.12.1, generation: immediate}
  - {version: 1.13.0, generation: immediate}
  - {version: 1.13.1, generation: immediate}
  - {version: 1.14.0, generation: immediate}
  - {version: 1.14.1, generation: immediate}
  - {version: 1.15.0, generation: immediate}
  - {version: 1.16.0, generation: immediate}
  - {version: 1.17.0, generation: immediate}
  - {version: 1.18.0, generation: immediate}
  - {version: 1.18.1, generation: immediate}
  - {version: 1.19.0, generation: immediate}
  - {version: 1.19.1, generation: immediate}
  - {version: 1.20.0, generation: immediate}
  - {version: 1.20.1, generation: immediate}
  - {version: 1.21.0, generation: immediate}
  - {version: 1.22.0, generation: immediate}
revisions:
  - commit: b7ce70de1e
    like: 1.7.0
    without: [ucp-flush-peer-failure-hang, worker-flush-visits-endpoints]
  - commit: ae3b47b694
    like: 1.11.0
    without: [ucp-worker-flush-freed-ep, tcp-destroy-completes-puts, discard-destroys-later, failure-purges-gets,
              cleanup-destroys-lane-first, closed-ep-not-disconnected-again]
  # It was written beside 9a5c1a4132, and so lacks it.
  - commit: dd4f1c0ce2
    like: 1.11.0
    without: [tcp-destroy-completes-puts, failure-purges-gets, cleanup-destroys-lane-first, closed-ep-not-disconnected-again]
  - {commit: 9466d104a3, like: 1.22.0}
fixes:
  - id: ucp-flush-peer-failure-hang
    commit: 7dd98e7702
    summary: A lane that ends with an error also ends the flush's wait for remote completions
    avoid: "Use a release: none has this bug."
    releases: [1.5.0]
  - id: worker-flush-visits-endpoints
    commit: 3199e849e3
    kind: change
    summary: A worker flush also flushes one endpoint per progress call
    releases: [1.5.0]
  - id: ucp-err-arg-leak
    commit: 89524c2b80
    summary: The filter that takes an endpoint's error callback off the queue frees its argument
    avoid: Progress the worker until the error handler has run before you close a failed endpoint. On rc, do not close by force.
    releases: [1.8.0]
  - id: ucp-worker-flush-freed-ep
    commit: 7268e7c7a9
    also: [da8bbfe8b7]
    summary: A worker flush holds a reference to the endpoint that it will visit next
    avoid: Close no endpoint while a worker flush is outstanding.
    releases: [1.11.0]
  - id: tcp-destroy-completes-puts
    commit: 9a5c1a4132
    summary: Destroying a tcp endpoint cancels the puts and flushes that wait for an acknowledgement
    avoid: Let an endpoint's puts and flushes complete before you close it. There is no way round it if the peer dies.
    releases: [1.11.0]
  - id: discard-destroys-later
    commit: dd4f1c0ce2
    summary: A discarded lane is destroyed from a one-shot callback, and destroying a worker purges pending requests
    avoid: There is no way round it, other than a build with the fix.
    releases: [1.11.0]
  - id: failure-purges-gets
    commit: d8b364b334
    summary: A failed or closed endpoint ends the requests that wait for an answer from its peer
    avoid: There is no way round it if the peer dies during a get.
    releases: [1.11.0]
  - id: cleanup-destroys-lane-first
    commit: 4d6c9e859d
    summary: Destroying a worker destroys each discarded lane before it drops the reference to the endpoint
    avoid: Progress the worker after a forced close, before you destroy it.
    releases: [1.11.0]
  - id: closed-ep-not-disconnected-again
    commit: bf7c7e2039
    summary: The one-shot callback of a failure leaves an endpoint alone that the application has closed meanwhile
    avoid: Progress the worker until the error handler has run before you close a failed endpoint.
    releases: [1.11.0]
    generation: deferred
  - id: uct-pending-dispatch-spin
    commit: 1287d3e262
    also: [0a1033a564]
    summary: A pending request that lacks resources ends the dispatch
    avoid: Leave UCX_TCP_TX_MAX_BUFS unset.
    releases: [1.11.1, 1.12.0]
  - id: probe-takes-lock
    commit: c20df2b20d
    summary: ucp_tag_probe_nb takes the lock of a multi-threaded worker
    avoid: Hold a lock of your own around every call on a worker that one thread probes.
    releases: [1.11.1]
  - id: failed-lane-resumes-discard
    commit: 212a0c90a0
    summary: When a lane fails while it is being discarded, the discard is taken off its pending queue and goes on
    avoid: Over tcp, use error mode PEER.
    releases: [1.12.0]
  - id: lane-destroyed-before-ep
    commit: 10fa977f3c
    summary: A discarded lane is destroyed before the reference to its endpoint is dropped
    avoid: Let an endpoint's flushes complete before you close it by force.
    releases: [1.12.0]
  - id: failed-get-returns-ok
    commit: 0f09304a5d
    summary: A get that fails in the transport is completed with the error, and does not abort the process
    avoid: Start no get on an endpoint whose error handler has run. There is no way round it if the get finds the failure itself.
    releases: [1.12.0]
  - id: purge-follows-discard
    commit: be51311477
    summary: A failed endpoint's requests are purged once its lanes are discarded, and not under the send that found the failure
    avoid: There is no way round it if the peer dies during a get.
    releases: [1.12.0]
    generation: immediate
  - id: cleanup-holds-ep
    commit: d3cfc3f8e1
    summary: Destroying a worker holds a reference to an endpoint while it purges and destroys a discarded lane
    avoid: Over tcp, use error mode PEER.
    releases: [1.12.0]
  - id: pending-flush-counts-error
    commit: 9d37b898ae
    also: [8ab087e1c9]
    summary: A pending flush counts an error of its lane before it looks whether it is complete
    avoid: There is no way round it if the peer dies during a flush or a close.
    releases: [1.12.0]
  - id: forced-close-purges-late
    commit: c055db3c17
    kind: change
    summary: ucp_ep_discard_lanes allocates the argument of the purge itself, so a forced close purges after the discard too
    releases: [1.13.0]
    generation: immediate
  - id: tcp-cancel-purges-puts
    commit: 45b89935f8
    kind: change
    summary: A cancelling flush on tcp ends the puts that wait for an acknowledgement, and leaves the pending queue alone
    releases: [1.13.0]
  - id: ucp-caches-registrations
    commit: a8c5086bd0
    kind: change
    summary: UCP has a registration cache of its own, which frees the memory that ucp_mem_map has allocated
    releases: [1.13.0]
  - id: ep-listed-until-destroyed
    commit: c9d7b8ea93
    summary: An endpoint stays on its worker's list until its last reference goes, so a worker flush can go on from it
    avoid: Close no endpoint while a worker flush is outstanding.
    releases: [1.13.0]
  - id: keepalive-lane
    commit: 95427f080b
    kind: change
    summary: Keepalive checks one lane of each endpoint, also on tcp
    releases: [1.13.0]
  - id: unmap-frees-without-cache
    commit: d4ceb110fe
    also: [ff3fbc7d19]
    summary: ucp_mem_unmap frees the memory that ucp_mem_map has allocated even if there is no registration cache
    avoid: "Use a release: none has this bug."
    releases: [1.13.0]
  - id: ep-extension-allocated
    commit: a1492f96ba
    kind: change
    summary: An endpoint's extension is a heap block of its own
    releases: [1.14.0]
  - id: am-receive-releases-data
    commit: 7543d5a741
    summary: ucp_am_recv_data_nbx releases the data that the handler has kept
    avoid: Copy kept data yourself, and call ucp_am_data_release.
    releases: [1.14.0]
  - id: am-copies-header
    commit: 55aad00670
    kind: change
    summary: UCP_AM_SEND_FLAG_COPY_HEADER makes a send that has to wait copy its header
    releases: [1.14.0]
  - id: pending-lane-not-started
    commit: 1ed906f012
    kind: change
    summary: A flush counts a lane as started only once it has left the pending queue
    releases: [1.14.0]
  - id: failed-lane-keeps-status
    commit: 859a40f38f
    kind: change
    summary: Each failed endpoint has a stub of its own, whose operations give the status of the failure
    releases: [1.14.0]
    generation: immediate
  - id: tcp-reports-reset
    commit: dd0d43da4f
    kind: change
    summary: tcp reports a lost connection as UCS_ERR_CONNECTION_RESET and not as a timeout
    releases: [1.14.0]
  - id: am-abort-releases-header
    commit: 25a02515eb
    summary: Aborting an active message releases the copy of its header
    avoid: Do not set UCP_AM_SEND_FLAG_COPY_HEADER.
    releases: [1.15.0]
  - id: get-can-be-aborted
    commit: 879cf877e5
    summary: A get of the second protocol layer can be aborted, where that ended the process
    avoid: Leave UCX_PROTO_ENABLE at its default.
    releases: [1.15.0]
  - id: one-shots-hashed
    commit: d8ae5e0216
    kind: change
    summary: One-shot callbacks are kept in a hash table, and so run in any order
    releases: [1.16.0]
  - id: protocols-v2
    commit: 16fefafcc6
    kind: change
    summary: The second protocol layer is the default (UCX_PROTO_ENABLE)
    releases: [1.16.0]
  - id: am-table-resized
    commit: 3bf681b247
    kind: change
    summary: Setting a handler resizes the table of handlers to end with it
    releases: [1.17.0]
  - id: am-table-never-shrinks
    commit: 1920d7dfa2
    summary: Setting a handler keeps those that have higher ids
    avoid: "Use a release: none has this bug."
    releases: [1.17.0]
  - id: keepalive-by-message
    commit: d5391eb50d
    kind: change
    summary: Keepalive sends a wireup message to a peer whose endpoint id is known, and waits for room to do so
    releases: [1.18.0]
  - id: am-header-failure-aborts
    commit: d84f7653b3
    summary: An active message whose header cannot be copied fails with UCS_ERR_NO_MEMORY, and does not abort the process
    avoid: Do not set UCP_AM_SEND_FLAG_COPY_HEADER.
    releases: [1.19.0]
  - id: am-id-checked-first
    commit: 6fa1faf539
    summary: An arriving active message's id is checked before the table of handlers is read
    avoid: Set every handler before the first ucp_worker_progress.
    releases: [1.21.0]
  - id: purged-flush-cancels
    commit: 756117727b
    kind: change
    summary: A flush that is purged from a pending queue cancels from then on
    releases: [1.22.0]
  - id: am-receive-frees-long-data
    commit: 45f8117a1f
    summary: ucp_am_recv_data_nbx frees the kept data of a message of several fragments, instead of returning it to a pool
    avoid: Copy kept data yourself, and call ucp_am_data_release.
    releases: [1.22.0]
  - id: tcp-destroy-uncounts-work
    summary: Destroying a tcp endpoint takes its unsent and unacknowledged messages off the interface's count
    avoid: Leave UCX_FLUSH_WORKER_EPS at its default, or let puts and flushes complete before you close their endpoint.
    releases: []
    generation: immediate
    ours: true
  - id: tcp-dispatch-keeps-watching
    summary: tcp goes on asking whether a socket is writable for as long as requests are pending on it
    avoid: Leave UCX_TCP_TX_MAX_BUFS unset.
    releases: []
    generation: immediate
    ours: true
  - id: tcp-pending-waits-for-pool
    summary: tcp queues a request when the pool of send buffers is empty, instead of answering UCS_ERR_BUSY
    avoid: Leave UCX_TCP_TX_MAX_BUFS unset.
    releases: []
    generation: immediate
    needs: [tcp-dispatch-keeps-watching]
    ours: true
  - id: tcp-keeps-pending-order
    summary: A tcp endpoint that has pending requests lets no new send or flush go before them
    avoid: Leave UCX_TCP_TX_MAX_BUFS unset.
    releases: []
    generation: immediate
    needs: [tcp-dispatch-keeps-watching]
    ours: true
  - id: pending-flush-only-waits
    summary: A flush that stays on a pending queue does not also go on from a one-shot callback
    avoid: Leave UCX_TCP_TX_MAX_BUFS unset.
    releases: []
    generation: immediate
    ours: true
  - id: flush-error-leaves-lane
    summary: A pending flush that fails on its lane no longer counts as pending there
    avoid: Leave UCX_TCP_TX_MAX_BUFS unset.
    releases: []
    generation: immediate
    ours: true
  - id: close-cancels-pending
    summary: A close cancels the requests that were queued behind its flush before it destroys the lanes
    avoid: Leave UCX_TCP_TX_MAX_BUFS unset, or start no worker flush while an endpoint is closing.
    releases: []
    generation: immediate
    ours: true
  - id: destroy-ends-resumed-flush
    summary: Freeing an endpoint cancels its flushes that wait for a one-shot callback
    avoid: Let an endpoint's flush complete before you close it.
    releases: []
    generation: immediate
    ours: true
  - id: discard-needs-no-memory
    summary: If ucp_ep_discard_lanes cannot allocate its argument, it discards the lanes behind the global stub
    avoid: There is no way round it, other than not running out of memory.
    releases: []
    generation: immediate
    ours: true
  - id: failed-get-uncounted
    summary: A get that fails in the transport takes itself off the worker's count of outstanding operations
    avoid: Start no worker flush after a get has failed. Flush each endpoint instead.
    releases: []
    generation: immediate
    ours: true
  - id: keepalive-leaves-any-ep
    summary: Keepalive moves its cursor off an endpoint that is freed even if that endpoint has no keepalive lane
    avoid: Give all endpoints of a worker the same error mode.
    releases: []
    generation: immediate
    ours: true
