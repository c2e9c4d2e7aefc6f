# Since uct-pending-dispatch-spin, tcp's dispatch stops at a request that finds the pool of send buffers empty. But it
# then sees its own buffer empty and stops asking whether the socket is writable, so the queue is never dispatched again.
# The send never completes. Seen on 1.22.0.
format: 1
title: A pending send is stranded when tcp's pool of send buffers is empty
provider: ucp
status: confirmed
seeds: 300
settings: {lanes: 1, send-queue: 1, tx-max-bufs: 1}
peers: [remote]
setup:
  - init: ctx
  - worker-create: {name: worker, context: ctx}
  - ep-create: {name: busy, worker: worker, to: remote}
  - ep-create: {name: late, worker: worker, to: remote}
  - tag-send: {ep: late, request: sent}
  - repeat:
      times: 2
      steps:
        - tag-send: {ep: busy, request: to-busy}
        - request-free: to-busy
  - request-wait: sent
  - worker-destroy: worker
  - cleanup: ctx
expect:
  - kind: hang
    stack: [ucp_worker_progress]
    unless-fixed: tcp-dispatch-keeps-watching
