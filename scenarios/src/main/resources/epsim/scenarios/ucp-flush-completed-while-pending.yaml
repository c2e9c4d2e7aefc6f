# A pending flush that finds tcp's pool of send buffers empty stays on the pending queue, and also queues a one-shot
# callback to go on. If a buffer is free by then, that callback starts the lane, and the request completes and is freed
# while it is still queued. The next dispatch runs it again.
format: 1
title: A flush completes while it is still on tcp's pending queue
provider: ucp
status: unconfirmed
seeds: 2000
settings: {lanes: 1, tx-max-bufs: 2}
peers: [remote]
setup:
  - init: ctx
  - worker-create: {name: worker, context: ctx}
  - ep-create: {name: ep, worker: worker, to: remote}
  - ep-create: {name: other, worker: worker, to: remote}
  - tag-send: {ep: ep, request: first}
  - tag-send: {ep: ep, request: second}
  - tag-send: other
  - worker-flush: {worker: worker, request: flushed}
  - tag-send: {ep: ep, request: third}
  - rkey-unpack: {name: key, ep: ep}
  - put: key
  - rkey-destroy: key
  - request-wait: flushed
  - worker-destroy: worker
  - cleanup: ctx
expect:
  - kind: double-free
    stack: [ucp_request_put, ucp_worker_flush_ep_flushed_cb]
    unless-fixed: pending-flush-only-waits
  - kind: hang   # ucp-tcp-out-of-buffers-stranded
    stack: [ucp_worker_progress]
    unless-fixed: tcp-dispatch-keeps-watching
  - kind: spin   # ucp-tcp-out-of-buffers-spin
    stack: [ucp_ep_flush_progress, ucp_ep_flush_internal]
    unless-fixed: tcp-pending-waits-for-pool
