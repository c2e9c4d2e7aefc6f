# A forced close leaves its lanes to one-shot callbacks. Destroying the worker completed those first, which freed the
# endpoint, and then destroyed the lanes. That ends a flush which still waits on one of them, and the flush reads its
# endpoint.
format: 1
title: A worker is destroyed while a closed endpoint is being flushed
provider: ucp
version: 1.12.0
without-fixes: cleanup-destroys-lane-first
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
  - request-free: flushed
  - worker-destroy: worker
  - cleanup: ctx
expect:
  - kind: use-after-free
    stack: [ucp_flush_check_completion, ucp_ep_flush_completion]
    unless-fixed: cleanup-destroys-lane-first
