# A get's own send finds the peer dead. The error handler purged the endpoint's requests at once, this get among them,
# and then the get ended itself again. The worker's count of outstanding operations falls below zero, so no worker flush
# completes. In 1.11.1 and 1.11.2 the process aborts first, as in ucp-failed-get-aborts.
format: 1
title: A get is completed twice when it finds its peer dead
provider: ucp
version: 1.12.0
without-fixes: purge-follows-discard
seeds: 100
settings: {lanes: 1}
peers: [remote]
setup:
  - init: ctx
  - worker-create: {name: worker, context: ctx}
  - ep-create: {name: ep, worker: worker, to: remote}
  - rkey-unpack: {name: key, ep: ep}
  - tag-send: ep
  - peer-dies: remote
  - get: key
  - worker-progress: worker
  - worker-flush: worker
  - rkey-destroy: key
  - worker-destroy: worker
  - cleanup: ctx
expect:
  - kind: hang
    stack: [ucp_worker_progress]
    unless-fixed: purge-follows-discard
