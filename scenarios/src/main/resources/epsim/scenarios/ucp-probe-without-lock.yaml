# ucp_tag_probe_nb did not take the lock of a multi-threaded worker. Two threads can take the same message off the list,
# and each then releases it.
format: 1
title: Two threads probe and find the same message
provider: ucp
version: 1.11.0
seeds: 500
peers: [remote]
setup:
  - init: ctx
  - worker-create: {name: worker, context: ctx, thread-mode: multi}
  - peer-tag-send: {from: remote, worker: worker}
  - worker-progress: worker
threads:
  prober:
    copies: 2
    steps:
      - tag-probe: worker
teardown:
  - worker-destroy: worker
  - cleanup: ctx
expect:
  - kind: double-free
    stack: [ucs_mpool_put_inline, ucp_recv_desc_release, ucp_tag_msg_recv_nbx]
    unless-fixed: probe-takes-lock
