# An active message that has to wait copies its header. If that failed, the send function returned UCS_ERR_NO_MEMORY to
# ucp_request_send, which takes any error for a fault of UCX's own and ends the process.
format: 1
title: The process aborts if an active message's header cannot be copied
provider: ucp
version: 1.18.1
seeds: 300
peers: [remote]
setup:
  - init: ctx
  - worker-create: {name: worker, context: ctx}
  - ep-create: {name: ep, worker: worker, to: remote}
  - am-send: {ep: ep, copy-header: true}
  - worker-destroy: worker
  - cleanup: ctx
faults:
  - allocation-fails
expect:
  - kind: assertion
    stack: [ucp_request_send, ucp_am_send_nbx]
    unless-fixed: am-header-failure-aborts
