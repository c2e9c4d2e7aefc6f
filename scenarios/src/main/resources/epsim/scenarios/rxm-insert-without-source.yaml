# Without FI_DIRECTED_RECV and FI_SOURCE, rxm does not look up the connection that a message came on. From 2.0.0,
# fi_av_insert asks each waiting message for its connection's peer.
format: 1
title: Inserting an address while a message waits follows NULL
provider: rxm
version: 2.2.0
seeds: 20
settings: {directed-receive: false}
peers:
  remote:
    steps:
      - send: {to: ep}
setup:
  - domain: dom
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - repeat: {times: 8, steps: [{poll: cq}, {sleep: 150ms}]}
  - insert-address: {av: ep, peer: remote}
expect:
  - kind: null-dereference
    stack: [rxm_get_addr, rxm_av_insert]
    unless-fixed: rxm-insert-without-source
