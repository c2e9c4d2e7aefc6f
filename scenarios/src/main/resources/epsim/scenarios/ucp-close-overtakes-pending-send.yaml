# A send waits on tcp's pending queue, because another endpoint holds the pool's only buffer. uct_tcp_ep_flush does not
# look at that queue, so the close's flush finds nothing to wait for. The endpoint is destroyed, and a release build
# drops the send, which never completes. Seen on 1.22.0.
format: 1
title: A close overtakes a pending send and drops it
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
  - worker-progress: worker
  - ep-close: {ep: late, result: any}
  - request-wait: sent
  - worker-destroy: worker
  - cleanup: ctx
expect:
  - kind: hang
    stack: [ucp_worker_progress]
    unless-fixed: tcp-keeps-pending-order
