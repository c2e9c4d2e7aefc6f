# The spin of ucp-tcp-out-of-buffers-spin inside ucp_worker_progress: a flush goes on to its next lane from a one-shot
# callback, and the puts that wait there for their acknowledgement hold every buffer.
format: 1
title: A flush of several lanes spins in progress when tcp's pool of send buffers is empty
provider: ucp
status: unconfirmed
seeds: 200
settings: {lanes: 2, tx-max-bufs: 2}
peers: [remote]
setup:
  - init: ctx
  - worker-create: {name: worker, context: ctx}
  - ep-create: {name: ep, worker: worker, to: remote}
  - rkey-unpack: {name: key, ep: ep}
  - put: {rkey: key, request: first}
  - put: {rkey: key, request: second}
  - ep-flush: ep
  - rkey-destroy: key
  - worker-destroy: worker
  - cleanup: ctx
expect:
  - kind: spin
    stack: [ucp_ep_flush_progress, ucp_ep_flush_resume_slow_path_callback, ucp_worker_progress]
    unless-fixed: tcp-pending-waits-for-pool
  - kind: hang   # ucp-tcp-out-of-buffers-stranded
    stack: [ucp_worker_progress]
    unless-fixed: tcp-dispatch-keeps-watching
