# Without error handling, the other lanes of a failed endpoint are flushed before they are destroyed, and such a discard
# may wait on a pending queue. When that lane failed too, nothing took the discard off the queue. The worker counts it
# for ever, so no worker flush completes.
format: 1
title: A worker flush waits for a discard that is pending on a failed lane
provider: ucp
version: 1.11.2
seeds: 100
peers: [remote]
setup:
  - init: ctx
  - worker-create: {name: worker, context: ctx}
  - ep-create: {name: ep, worker: worker, to: remote, err-mode: none}
  - peer-dies: remote
  - worker-flush: {worker: worker, result: any}
  - worker-destroy: worker
  - cleanup: ctx
expect:
  - kind: hang
    stack: [ucp_worker_progress]
    unless-fixed: failed-lane-resumes-discard
