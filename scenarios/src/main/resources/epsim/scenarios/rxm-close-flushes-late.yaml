# The read of a long message has finished, and its entry is still in tcp's CQ when the endpoint closes. rxm_close_conn
# frees the MSG endpoint, then finds that entry, and sends the answer on the freed endpoint. Upstream's fix empties the CQ
# first. The message that close cuts short would keep the domain busy, so the fix for that is on.
format: 1
title: Closing a connection answers a long message on the endpoint that it has just freed
provider: rxm
version: 2.6.0
with-fixes: [close-ends-rendezvous]
memory: asan
seeds: 50
peers:
  remote:
    steps:
      - wait: connected
      - send: {to: ep, size: 256KiB}
setup:
  - domain: dom
  - cq: {name: cq, domain: dom}
  - cq: {name: other-cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - endpoint: {name: other, domain: dom, cq: other-cq}
  - receive: {endpoint: ep, size: 256KiB}
  - send: {name: hello, endpoint: ep, to: remote}
  - wait: hello
  - signal: connected
  - sleep: 150ms
  - poll: cq
  - repeat: {times: 3, steps: [{sleep: 150ms}, {poll: other-cq}]}
  - close: ep
expect:
  - kind: use-after-free
    stack: [rxm_rndv_send_rd_done, rxm_flush_msg_cq, rxm_close_conn]
    unless-fixed: rxm-close-flushes-first
