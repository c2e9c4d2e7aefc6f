# rxm_close_conn closes the MSG endpoint and then handles what is left in tcp's CQ. A request for a long message that
# finds a receive there starts a read on the freed endpoint, and a read that has finished sends its answer on it.
# Here the request gets into that CQ because reading another CQ of the domain drives all of its sockets. Seen on 2.6.0.
# Upstream's 697688386, in no release yet, empties the CQ first.
format: 1
title: Closing a connection goes on with a long message on the endpoint that it has just freed
provider: rxm
version: 2.6.0
memory: asan
seeds: 50
peers:
  remote:
    steps:
      - wait: connected
      - send: {to: ep, size: 256KiB}
setup:
  - domain: {name: dom}
  - cq: {name: cq, domain: dom}
  - cq: {name: other-cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - endpoint: {name: other, domain: dom, cq: other-cq}
threads:
  receiver:
    - receive: {endpoint: ep, size: 256KiB}
    - send: {name: hello, endpoint: ep, to: remote}
    - wait: hello
    - signal: connected
    - sleep: 150ms
    - poll: other-cq
    - close: ep
expect:
  - kind: use-after-free
    stack: [rxm_rndv_read, rxm_flush_msg_cq, rxm_close_conn]
    unless-fixed: rxm-close-flushes-first
# With the fix the read starts, and the close may cut it short: rxm-rendezvous-keeps-domain.
allow:
  - kind: assertion
    stack: [check_result]
    message: fi_close(dom) returned EBUSY
    unless-fixed: close-ends-rendezvous
