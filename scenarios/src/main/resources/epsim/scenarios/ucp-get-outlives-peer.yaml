# Over tcp a get is a message that the peer answers. Nothing kept track of such requests, so when the peer died before
# its answer, the get never completed.
format: 1
title: A get never completes after its peer dies
provider: ucp
version: 1.11.0
without-fixes: failure-purges-gets
seeds: 100
settings: {lanes: 1}
peers: [remote]
setup:
  - init: ctx
  - worker-create: {name: worker, context: ctx}
  - ep-create: {name: ep, worker: worker, to: remote}
  - rkey-unpack: {name: key, ep: ep}
  - tag-send: ep
  - get: {rkey: key, request: read}
  - peer-dies: remote
  - request-wait: read
  - rkey-destroy: key
  - worker-destroy: worker
  - cleanup: ctx
expect:
  - kind: hang
    stack: [ucp_worker_progress]
    unless-fixed: failure-purges-gets
