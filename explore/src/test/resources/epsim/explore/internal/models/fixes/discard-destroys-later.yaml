# A discarded lane is destroyed within the close, so its endpoint is freed while a worker flush still points at it.
format: 1
provider: ucp
version: 1.11.0
without-fixes: discard-destroys-later
seeds: 100
peers: [remote]
setup:
  - init: ctx
  - worker-create: {name: worker, context: ctx}
  - ep-create: {name: first, worker: worker, to: remote}
  - ep-create: {name: second, worker: worker, to: remote}
  - ep-create: {name: third, worker: worker, to: remote}
  - worker-flush: {worker: worker, request: flushed}
  - ep-close: {ep: first, force: true}
  - ep-close: {ep: second, force: true}
  - request-wait: flushed
  - worker-destroy: worker
  - cleanup: ctx
expect:
  - {kind: use-after-free, stack: [ucp_worker_flush_progress], unless-fixed: discard-destroys-later}
