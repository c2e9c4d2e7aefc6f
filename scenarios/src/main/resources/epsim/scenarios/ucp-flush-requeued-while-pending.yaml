# As in ucp-flush-completed-while-pending, a flush request is freed while it is on tcp's pending queue. Here the next
# request takes its slot and is queued as well, so the queue runs it a second time, when it has no lane.
format: 1
title: The slot of a flush that is still pending is queued again
provider: ucp
status: unconfirmed
memory: asan
seeds: 200
settings: {lanes: 1, send-queue: 1, tx-max-bufs: 2}
peers: [remote]
setup:
  - init: ctx
  - worker-create: {name: worker, context: ctx}
  - ep-create: {name: old, worker: worker, to: remote}
  - rkey-unpack: {name: old-key, ep: old}
  - put: {rkey: old-key, request: old-put}
  - ep-flush: {ep: old, result: any}
  - rkey-destroy: old-key
  - ep-close: {ep: old, force: true}       # it holds a buffer until the next progress call
  - ep-create: {name: ep, worker: worker, to: remote}
  - rkey-unpack: {name: key, ep: ep}
  - put: {rkey: key, request: written}
  - ep-flush: {ep: ep, result: any}
  - rkey-destroy: key
  - ep-close: ep
  - worker-destroy: worker
  - cleanup: ctx
expect:
  - kind: out-of-bounds
    stack: [ucp_ep_flush_progress_pending, uct_tcp_ep_pending_queue_dispatch]
    unless-fixed: pending-flush-only-waits
  - kind: hang   # ucp-tcp-out-of-buffers-stranded
    stack: [ucp_worker_progress]
    unless-fixed: tcp-dispatch-keeps-watching
