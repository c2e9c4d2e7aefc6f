# A handshake has a context that only the EQ's poll set points to. Closing the endpoint takes its socket out of that
# set, and nothing frees the context.
format: 1
title: Closing an endpoint in the middle of its handshake leaks the handshake's context
provider: tcp
version: 1.13.1
seeds: 20
peers: [remote]
setup:
  - domain: dom
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq, type: msg}
  - connect: {endpoint: ep, to: remote, wait: false}
  - close: ep
expect:
  - kind: leak
    stack: [tcpx_ep_connect]
    unless-fixed: tcp-cm-ctx-leak
