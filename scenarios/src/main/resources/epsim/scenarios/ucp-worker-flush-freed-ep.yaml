# A worker flush that cannot finish at once visits one endpoint per progress call, and keeps a bare pointer to the next.
# The application closes that endpoint by force, which frees it, and the next progress call starts a flush on it.
format: 1
title: An endpoint is closed by force while a worker flush points at it
provider: ucp
version: ae3b47b694
seeds: 100
peers: [remote]
setup:
  - init: ctx
  - worker-create: {name: worker, context: ctx}
  - ep-create: {name: first, worker: worker, to: remote}
  - ep-create: {name: second, worker: worker, to: remote}
  - tag-send: {ep: second, request: sent}
  - worker-flush: {worker: worker, request: flushed}
  - ep-close: {ep: first, force: true}
  - request-wait: flushed
  - request-wait: sent
  - ep-close: second
  - worker-destroy: worker
  - cleanup: ctx
expect:
  - kind: use-after-free
    stack: [ucp_ep_flush_internal, ucp_worker_flush_progress, ucs_callbackq_dispatch, ucp_worker_progress]
    unless-fixed: ucp-worker-flush-freed-ep
