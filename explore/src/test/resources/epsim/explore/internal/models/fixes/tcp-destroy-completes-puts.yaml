# The peer dies while a put waits for its acknowledgement.
format: 1
provider: ucp
version: 1.11.0
without-fixes: tcp-destroy-completes-puts
seeds: 1000
peers: [remote]
setup:
  - init: ctx
  - worker-create: {name: worker, context: ctx}
  - ep-create: {name: ep, worker: worker, to: remote}
  - rkey-unpack: {name: key, ep: ep}
  - put: key
  - put: key
  - rkey-destroy: key
  - worker-destroy: worker
  - cleanup: ctx
faults:
  - peer-dies: remote
expect:
  - {kind: hang, stack: [ucp_worker_progress], unless-fixed: tcp-destroy-completes-puts}
