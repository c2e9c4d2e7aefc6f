# Over tcp a get counts itself among the worker's outstanding operations before it is sent. If the send fails, the
# request is aborted and the status becomes UCS_OK, so the count is not taken back. Every later worker flush waits for
# it. Seen on 1.22.0.
format: 1
title: A worker flush hangs after a get has failed
provider: ucp
status: confirmed
seeds: 20
settings: {lanes: 1}
peers: [remote]
setup:
  - init: ctx
  - worker-create: {name: worker, context: ctx}
  - ep-create: {name: ep, worker: worker, to: remote}
  - rkey-unpack: {name: key, ep: ep}
  - get: key
  - peer-dies: remote
  - worker-progress: {worker: worker, until-error: ep}
  - get: key
  - rkey-destroy: key
  - ep-close: {ep: ep, force: true}
  - worker-flush: worker
  - worker-destroy: worker
  - cleanup: ctx
expect:
  - kind: hang
    stack: [ucp_worker_progress]
    unless-fixed: failed-get-uncounted
