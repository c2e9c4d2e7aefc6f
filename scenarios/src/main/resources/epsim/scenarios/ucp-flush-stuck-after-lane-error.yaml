# A pending flush fails on its first lane, because tcp has no buffer for the completion. After an error
# ucp_ep_flush_progress_pending does not clear the request's lane, so the request still counts as pending there. It is
# therefore never queued on the next lane, which is not ready yet, and never completes.
format: 1
title: A flush that failed on one lane never goes on to the next
provider: ucp
status: unconfirmed
seeds: 200
settings: {lanes: 2, send-queue: 1, tx-max-bufs: 1}
peers: [remote]
setup:
  - init: ctx
  - worker-create: {name: worker, context: ctx}
  - ep-create: {name: ep, worker: worker, to: remote}
  - tag-send: {ep: ep, request: sent}
  - ep-flush: {ep: ep, result: any}
  - request-wait: sent
  - worker-destroy: worker
  - cleanup: ctx
expect:
  - kind: hang
    stack: [ucp_worker_progress]
    unless-fixed: flush-error-leaves-lane
