# When ucp_ep_discard_lanes cannot allocate its argument, it destroys the lanes at once. It may be running under a lane's
# own error handler, and tcp then goes on with the freed endpoint. Requests that were pending are dropped, and never
# complete.
format: 1
title: A peer fails while memory is short
provider: ucp
status: unconfirmed
seeds: 500
peers: [remote]
setup:
  - init: ctx
  - worker-create: {name: worker, context: ctx}
  - ep-create: {name: ep, worker: worker, to: remote}
  - tag-send: {ep: ep, request: sent}
  - peer-dies: remote
  - allocation-fails
  - request-wait: sent
  - worker-destroy: worker
  - cleanup: ctx
expect:
  - kind: use-after-free
    stack: [uct_tcp_ep_progress_data_tx, uct_tcp_iface_handle_events]
    unless-fixed: discard-needs-no-memory
  - kind: use-after-free
    stack: [uct_tcp_ep_pending_queue_dispatch, uct_tcp_cm_change_conn_state]
    unless-fixed: discard-needs-no-memory
  - kind: hang
    stack: [ucp_worker_progress]
    unless-fixed: discard-needs-no-memory
