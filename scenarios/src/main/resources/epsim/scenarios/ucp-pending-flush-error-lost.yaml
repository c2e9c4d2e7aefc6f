# A flush comes off a pending queue, and its lane finds the peer dead. ucp_ep_flush_progress_pending counted that lane
# only after it had looked whether the flush was complete, and nothing looks again.
format: 1
title: A pending flush never completes if its lane fails
provider: ucp
version: 1.11.2
seeds: 300
settings: {lanes: 1}
peers: [remote]
setup:
  - init: ctx
  - worker-create: {name: worker, context: ctx}
  - ep-create: {name: ep, worker: worker, to: remote}
  - tag-send: {ep: ep, request: sent}
  - ep-flush: ep
  - request-wait: sent
  - worker-destroy: worker
  - cleanup: ctx
faults:
  - peer-dies: remote
expect:
  - kind: hang
    stack: [ucp_worker_progress]
    unless-fixed: pending-flush-counts-error
