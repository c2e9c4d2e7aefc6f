# The thread that reads the EQ cancels the receives of an endpoint whose handshake has failed, without the endpoint's
# lock. A shutdown in another thread cancels the same ones.
format: 1
title: A failed handshake and a shutdown both free the same receive
provider: tcp
version: 1.12.1
with-fixes: [tcp-cm-ctx-leak]
seeds: 500
peers: [remote]
setup:
  - domain: dom
  - cq: {name: cq, domain: dom}
  - eq: eq
  - endpoint: {name: ep, domain: dom, cq: cq, eq: eq, type: msg}
  - receive: {endpoint: ep, count: 8}
  - peer-dies: remote
  - connect: {endpoint: ep, to: remote, wait: false}
  - sleep: 1s
threads:
  events:
    - poll: {eq: eq}
  owner:
    - shutdown: ep
expect:
  - kind: double-free
    stack: [tcpx_ep_flush_all_queues]
    unless-fixed: tcp-handshake-disables-locked
