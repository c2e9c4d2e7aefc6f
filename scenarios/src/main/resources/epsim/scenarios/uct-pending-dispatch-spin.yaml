# tcp dispatches an endpoint's pending queue for as long as its send buffer is empty. Here another endpoint holds the
# pool's only buffer, so the first request answers UCS_ERR_NO_RESOURCE, goes back to the head and is tried again at once.
# Only further progress could free the buffer. The commit does not say which resource ran out; the pool is our choice.
format: 1
title: A pending request that lacks resources is retried for ever
provider: ucp
version: 1.11.0
seeds: 200
settings: {send-queue: 1, tx-max-bufs: 1}
peers: [remote]
setup:
  - init: ctx
  - worker-create: {name: worker, context: ctx}
  - ep-create: {name: first, worker: worker, to: remote}
  - ep-create: {name: second, worker: worker, to: remote}
  - repeat:
      times: 2
      steps:
        - tag-send: {ep: first, request: to-first}
        - request-free: to-first
  - tag-send: {ep: second, request: to-second}
  - repeat: {times: 3, steps: [worker-progress: worker]}
  - ep-close: {ep: first, force: true}
  - ep-close: {ep: second, force: true}
  - request-wait: to-second
  - worker-destroy: worker
  - cleanup: ctx
expect:
  - kind: spin
    stack: [uct_tcp_ep_pending_queue_dispatch, uct_tcp_iface_progress, ucp_worker_progress]
    unless-fixed: uct-pending-dispatch-spin
