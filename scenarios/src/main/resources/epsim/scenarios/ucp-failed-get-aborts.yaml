# A get that the transport refused was completed with the error, and then returned that error to ucp_request_send, which
# takes it for a fault of UCX's own and ends the process.
format: 1
title: A get on a failed endpoint aborts the process
provider: ucp
version: 1.11.2
seeds: 20
settings: {lanes: 1}
peers: [remote]
setup:
  - init: ctx
  - worker-create: {name: worker, context: ctx}
  - ep-create: {name: ep, worker: worker, to: remote}
  - rkey-unpack: {name: key, ep: ep}
  - peer-dies: remote
  - worker-progress: {worker: worker, until-error: ep}
  - get: key
  - rkey-destroy: key
  - worker-destroy: worker
  - cleanup: ctx
expect:
  - kind: assertion
    stack: [ucp_request_send, ucp_get_nbx]
    unless-fixed: failed-get-returns-ok
