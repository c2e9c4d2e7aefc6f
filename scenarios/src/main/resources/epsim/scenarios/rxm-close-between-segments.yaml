# A message of more than 16 KiB and up to 128 KiB travels in segments, and is on a list of its connection until the last
# has come. Since 2.0.0, closing the connection takes that list's nodes for entries of the receive context, and calls
# through them. The connection also closes when the sender dies, so the application need not close anything.
# From 1.18.0 to 1.22.0 the same loop unlinks the wrong node, and never ends.
format: 1
title: A connection closes in the middle of a segmented message
provider: rxm
version: 2.6.0
seeds: 100
peers:
  remote:
    steps:
      - send: {to: ep}
      - wait: connected
      - send: {to: ep, size: 128KiB}
      - signal: sent
setup:
  - domain: dom
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - receive: {name: greeting, endpoint: ep}
  - wait: greeting
  - receive: {endpoint: ep, size: 128KiB}
  - signal: connected
  - wait: sent
  - repeat:
      times: 2
      steps:
        - poll: cq
  - close: ep
expect:
  - kind: null-dereference
    stack: [rxm_close_conn, rxm_freeall_conns, rxm_ep_close]
    unless-fixed: 061f7bb48
