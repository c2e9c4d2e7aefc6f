# With UCX_TCP_TX_MAX_BUFS set, a send or a flush gets UCS_ERR_NO_RESOURCE when other endpoints hold every buffer.
# uct_tcp_ep_pending_add looks only at the endpoint's own buffer and answers UCS_ERR_BUSY, so UCP tries again at once,
# for ever: only progress could free a buffer. Seen on 1.22.0.
format: 1
title: A send or a flush spins when tcp's pool of send buffers is empty
provider: ucp
status: confirmed
seeds: 300
settings: {lanes: 1, send-queue: 1, tx-max-bufs: 1}
peers: [remote]
setup:
  - init: ctx
  - worker-create: {name: worker, context: ctx}
  - ep-create: {name: idle, worker: worker, to: remote}
  - tag-send: idle
  - ep-create: {name: busy, worker: worker, to: remote}
  - rkey-unpack: {name: key, ep: idle}
  - repeat: {times: 2, steps: [tag-send: busy]}
  - one-of:
      - [tag-send: idle]
      - [put: key]
      - [ep-flush: idle]
  - rkey-destroy: key
  - worker-destroy: worker
  - cleanup: ctx
expect:
  - kind: spin
    stack: [ucp_request_send, ucp_tag_send_nbx]
    unless-fixed: tcp-pending-waits-for-pool
  - kind: spin
    stack: [ucp_request_send, ucp_put_nbx]
    unless-fixed: tcp-pending-waits-for-pool
  - kind: spin
    stack: [ucp_ep_flush_progress, ucp_ep_flush_internal]
    unless-fixed: tcp-pending-waits-for-pool
