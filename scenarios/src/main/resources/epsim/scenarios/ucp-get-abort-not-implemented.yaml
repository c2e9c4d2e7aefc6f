# In the second protocol layer, a get's abort function was a stub that ends the process. The releases without the fix
# use that layer only with UCX_PROTO_ENABLE=y.
format: 1
title: A peer dies during a get, and the process aborts
provider: ucp
version: 1.16.0
without-fixes: get-can-be-aborted
seeds: 50
settings: {lanes: 1}
peers: [remote]
setup:
  - init: ctx
  - worker-create: {name: worker, context: ctx}
  - ep-create: {name: ep, worker: worker, to: remote}
  - rkey-unpack: {name: key, ep: ep}
  - get: key
  - rkey-destroy: key
  - worker-destroy: worker
  - cleanup: ctx
faults:
  - peer-dies: remote
expect:
  - kind: assertion
    stack: [ucp_proto_request_abort]
    unless-fixed: get-can-be-aborted
