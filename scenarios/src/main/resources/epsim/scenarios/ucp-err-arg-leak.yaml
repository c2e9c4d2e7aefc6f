# ucp_worker_set_ep_failed allocates an argument for a one-shot callback, which frees it. A close that comes first takes
# the callback off the queue, and the argument is lost. On rc a forced close fails the lane itself, so it leaks whenever
# the endpoint's failure has not been handled before.
format: 1
title: An endpoint is closed before its error callback has run
provider: ucp
version: 1.7.0
seeds: 100
peers: [remote]
setup:
  - init: ctx
  - worker-create: {name: worker, context: ctx}
  - ep-create: {name: ep, worker: worker, to: remote, err-mode: peer}
  - peer-dies: remote
  - tag-send: ep
  - worker-progress: worker
  - ep-close: {ep: ep, force: true}
  - worker-destroy: worker
  - cleanup: ctx
expect:
  - kind: leak
    stack: [ucs_malloc, ucp_worker_set_ep_failed]
    unless-fixed: ucp-err-arg-leak
