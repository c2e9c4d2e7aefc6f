# A discard dropped its reference to the endpoint and then destroyed the lane. That ends a flush which still waits for
# the peer's acknowledgement, and the flush reads the freed endpoint.
format: 1
title: An endpoint is closed by force while it is being flushed
provider: ucp
version: 1.11.2
seeds: 50
settings: {lanes: 1}
peers: [remote]
setup:
  - init: ctx
  - worker-create: {name: worker, context: ctx}
  - ep-create: {name: ep, worker: worker, to: remote}
  - tag-send: ep
  - ep-flush: {ep: ep, request: flushed}
  - ep-close: {ep: ep, force: true}
  - request-wait: {request: flushed, result: any}
  - worker-destroy: worker
  - cleanup: ctx
expect:
  - kind: use-after-free
    stack: [ucp_flush_check_completion, ucp_ep_flush_completion]
    unless-fixed: lane-destroyed-before-ep
