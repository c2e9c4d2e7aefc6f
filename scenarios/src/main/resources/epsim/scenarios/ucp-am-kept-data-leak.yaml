# A handler keeps the data of an active message, and the application later takes it with ucp_am_recv_data_nbx. UCP then
# owns the descriptor again, but never released it. For a message of several fragments, the fix led to
# ucp-am-long-data-to-pool.
format: 1
title: Receiving the kept data of an active message leaks it
provider: ucp
version: 1.13.1
seeds: 10
peers: [remote]
setup:
  - init: ctx
  - worker-create: {name: worker, context: ctx}
  - am-handler: {worker: worker, keep: true}
  - peer-am-send: {from: remote, worker: worker}
  - am-recv: worker
  - worker-destroy: worker
  - cleanup: ctx
expect:
  - kind: leak
    stack: [ucp_recv_desc_init, ucp_am_handler_common]
    unless-fixed: am-receive-releases-data
