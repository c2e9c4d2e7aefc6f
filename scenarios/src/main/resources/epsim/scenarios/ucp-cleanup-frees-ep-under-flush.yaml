# One lane fails, and the discard of the other waits on its pending queue, behind a send. Destroying the worker
# completed that discard, which freed the endpoint, and then destroyed the lane, on which a flush was still waiting.
format: 1
title: Destroying a worker frees an endpoint whose discard is pending
provider: ucp
version: 1.11.2
seeds: 1000
settings: {send-queue: 1}
peers: [remote]
setup:
  - init: ctx
  - worker-create: {name: worker, context: ctx}
  - ep-create: {name: ep, worker: worker, to: remote, err-mode: none}
  - tag-send: ep
  - ep-flush: ep
  - tag-send: ep
  - ep-flush: {ep: ep, request: flushed}
  - request-free: flushed
  - repeat: {times: 2, steps: [tag-send: {ep: ep, request: sent}, request-free: sent]}
  - peer-dies: remote
  - repeat: {times: 2, steps: [worker-progress: worker]}
  - worker-destroy: worker
  - cleanup: ctx
expect:
  - kind: use-after-free
    stack: [ucp_flush_check_completion, ucp_ep_flush_completion]
    unless-fixed: cleanup-holds-ep
