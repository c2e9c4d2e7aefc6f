# A tcp interface counts each endpoint that waits for the acknowledgement of a put or a flush. Destroying the endpoint
# cancels the operation and leaves the count, so uct_tcp_iface_flush answers UCS_INPROGRESS from then on. A worker flush
# normally ends once it has visited every endpoint; with UCX_FLUSH_WORKER_EPS=n it waits for the interface, for ever.
# Seen on 1.22.0.
format: 1
title: A worker flush hangs after a forced close of an endpoint that was being flushed
provider: ucp
status: confirmed
seeds: 100
settings: {flush-worker-eps: false}
peers: [remote]
setup:
  - init: ctx
  - worker-create: {name: worker, context: ctx}
  - ep-create: {name: closed, worker: worker, to: remote}
  - ep-create: {name: open, worker: worker, to: remote}
  - tag-send: closed
  - ep-flush: {ep: closed, request: flushed}
  - ep-close: {ep: closed, force: true}
  - request-wait: flushed
  - worker-flush: worker
  - worker-destroy: worker
  - cleanup: ctx
expect:
  - kind: hang
    stack: [ucp_worker_progress]
    unless-fixed: tcp-destroy-uncounts-work
