# An endpoint flush is complete once its count of lanes is zero and sw_done is set. When the last lane ends with an error,
# ucp_ep_flush_completion zeroes the count and skips the only function that sets sw_done. No release had this: the flag
# came on 2018-08-30 and the fix four days later.
format: 1
title: An endpoint flush never completes after the peer dies
provider: ucp
version: b7ce70de1e
seeds: 200
peers: [remote]
setup:
  - init: ctx
  - worker-create: {name: worker, context: ctx}
  - ep-create: {name: ep, worker: worker, to: remote, err-mode: peer}
  - tag-send: ep
  - ep-flush: ep
  - worker-destroy: worker
  - cleanup: ctx
faults:
  - peer-dies: remote
expect:
  - kind: hang
    stack: [ucp_worker_progress]
    unless-fixed: ucp-flush-peer-failure-hang
