# A worker flush also visits an endpoint that is closing, and waits on the pending queue behind the close. The close's
# own flush fails, because tcp has no buffer for the completion, so the endpoint is destroyed with that request still
# queued. A release build drops it, and the worker flush never completes. Seen on 1.22.0.
format: 1
title: A failed close drops a worker flush's pending request
provider: ucp
status: confirmed
seeds: 20
settings: {lanes: 1, send-queue: 1, tx-max-bufs: 1}
peers: [remote]
setup:
  - init: ctx
  - worker-create: {name: worker, context: ctx}
  - ep-create: {name: ep, worker: worker, to: remote}
  - tag-send: {ep: ep, request: sent}
  - ep-close: {ep: ep, request: closed}
  - worker-flush: worker
  - request-wait: sent
  - request-wait: {request: closed, result: any}
  - worker-destroy: worker
  - cleanup: ctx
expect:
  - kind: hang
    stack: [ucp_worker_progress]
    unless-fixed: close-cancels-pending
