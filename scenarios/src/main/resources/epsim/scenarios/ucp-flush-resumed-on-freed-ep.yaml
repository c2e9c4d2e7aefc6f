# A flush that cannot start all of its lanes queues a one-shot callback to go on, which holds no reference to the
# endpoint. If the peer dies in the same progress call, the callbacks that end the close and the discarding of the lanes
# may run first, since one-shot callbacks run in the order of a hash table, and they free the endpoint. With
# UCX_TCP_TX_MAX_BUFS, a close can overtake the flush in the same way although the peer lives.
format: 1
title: A flush of several lanes resumes after its endpoint is freed
provider: ucp
status: unconfirmed
seeds: 1000
peers: [remote]
setup:
  - init: ctx
  - worker-create: {name: worker, context: ctx}
  - ep-create: {name: ep, worker: worker, to: remote}
  - ep-flush: {ep: ep, request: flushed}
  - tag-send: {ep: ep, request: sent}
  - ep-close: ep
  - request-wait: flushed
  - request-wait: sent
  - worker-destroy: worker
  - cleanup: ctx
faults:
  - peer-dies: remote
expect:
  - kind: use-after-free
    stack: [ucp_ep_flush_progress, ucp_ep_flush_resume_slow_path_callback, ucp_worker_progress]
    unless-fixed: destroy-ends-resumed-flush
