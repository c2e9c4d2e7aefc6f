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
  - {version: 1.11.1, covered: false}
  - {version: 1.11.2, covered: false}
  - {version: 1.12.0, covered: false}
  - {version: 1.12.1, covered: false}
  - {version: 1.13.0, covered: false}
  - {version: 1.13.1, covered: false}
  - {version: 1.14.0, covered: false}
  - {version: 1.14.1, covered: false}
  - {version: 1.15.0, covered: false}
  - {version: 1.16.0, covered: false}
  - {version: 1.17.0, covered: false}
  - {version: 1.18.0, covered: false}
  - {version: 1.18.1, covered: false}
  - {version: 1.19.0, covered: false}
  - {version: 1.19.1, covered: false}
  - {version: 1.20.0, covered: false}
  - {version: 1.20.1, covered: false}
  - {version: 1.21.0, covered: false}
  - {version: 1.22.0, generation: immediate}
revisions:
  - commit: b7ce70de1e
    like: 1.7.0
    without: [ucp-flush-peer-failure-hang, worker-flush-visits-endpoints]
  - commit: ae3b47b694
    like: 1.11.0
    without: [ucp-worker-flush-freed-ep, tcp-destroy-completes-puts, discard-destroys-later]
  # It was written beside 9a5c1a4132, and so lacks it.
  - {commit: dd4f1c0ce2, like: 1.11.0, without: [tcp-destroy-completes-puts]}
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
  - id: uct-pending-dispatch-spin
    commit: 1287d3e262
    also: [0a1033a564]
    summary: A pending request that lacks resources ends the dispatch
    avoid: Leave UCX_TCP_TX_MAX_BUFS unset.
    releases: [1.11.1, 1.12.0]
  - id: ep-listed-until-destroyed
    commit: c9d7b8ea93
    summary: An endpoint stays on its worker's list until its last reference goes, so a worker flush can go on from it
    avoid: Close no endpoint while a worker flush is outstanding.
    releases: [1.13.0]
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
