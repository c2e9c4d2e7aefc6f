# A send finds the peer dead and queues a one-shot callback. The application closes the endpoint first. The callback
# took an endpoint that is not in use for one that the application never saw, and dropped its reference a second time.
format: 1
title: The callback of a failure disconnects an endpoint that is closed
provider: ucp
version: 1.11.0
without-fixes: closed-ep-not-disconnected-again
seeds: 100
settings: {lanes: 1}
peers: [remote]
setup:
  - init: ctx
  - worker-create: {name: worker, context: ctx}
  - ep-create: {name: ep, worker: worker, to: remote}
  - tag-send: ep
  - peer-dies: remote
  - tag-send: ep
  - ep-close: {ep: ep, force: true}
  - worker-progress: worker
  - worker-destroy: worker
  - cleanup: ctx
expect:
  - kind: use-after-free
    stack: [ucp_worker_discard_uct_ep_complete]
    unless-fixed: closed-ep-not-disconnected-again
