# xnet_close_conn closes the MSG endpoint, and then reads its pointer to the peer. The bug was in prov/net, which
# became tcp in 1.18.0.
format: 1
title: Closing a connection reads its freed endpoint
provider: tcp
version: 1.18.0
without-fixes: [tcp-connection-closes-last]
seeds: 20
peers: [remote]
setup:
  - domain: dom
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - send: {name: greeting, endpoint: ep, to: remote}
  - wait: greeting
  - close: ep
expect:
  - kind: use-after-free
    stack: [xnet_close_conn]
    unless-fixed: tcp-connection-closes-last
