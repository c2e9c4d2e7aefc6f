# A worker flush holds a reference to the endpoint that it will visit next, but a close takes that endpoint off the
# worker's list all the same. Its link still points to its old neighbour, which a second close then frees.
format: 1
title: A worker flush follows the list link of a closed endpoint
provider: ucp
version: 1.11.0
seeds: 300
peers: [remote]
setup:
  - init: ctx
  - worker-create: {name: worker, context: ctx}
  - ep-create: {name: first, worker: worker, to: remote}
  - ep-create: {name: second, worker: worker, to: remote}
  - tag-send: first
  - tag-send: second
  - ep-create: {name: third, worker: worker, to: remote}
  - worker-flush: {worker: worker, request: flushed}
  - ep-close: first
  - ep-close: second
  - request-wait: flushed
  - worker-destroy: worker
  - cleanup: ctx
expect:
  - kind: use-after-free
    stack: [ucp_worker_flush_progress, ucp_worker_progress]
    unless-fixed: ep-listed-until-destroyed
