# A handler keeps the data of an active message, and the application later takes it with ucp_am_recv_data_nbx. UCP then
# owns the descriptor again, but never released it.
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
  - peer-am-send: {from: remote, worker: worker, long: true}
  - am-recv: worker
  - worker-destroy: worker
  - cleanup: ctx
expect:
  - kind: leak
    stack: [ucp_am_long_first_handler]
    unless-fixed: am-receive-releases-data
