# The data of an active message of several fragments is a heap block. ucp_am_recv_data_nbx gave it back as if it came
# from a pool, and so took the word before the block for the pool's address.
format: 1
title: Receiving the kept data of a long active message crashes
provider: ucp
version: 1.20.1
seeds: 10
memory: asan
peers: [remote]
setup:
  - init: ctx
  - worker-create: {name: worker, context: ctx}
  - am-handler: {worker: worker, keep: true}
  - peer-am-send: {from: remote, worker: worker, long: true}
  - am-recv: worker
  - worker-destroy: worker
  - cleanup: ctx
expect:
  - kind: out-of-bounds
    stack: [ucs_mpool_put_inline, ucp_recv_desc_release, ucp_am_recv_data_nbx]
    unless-fixed: am-receive-frees-long-data
