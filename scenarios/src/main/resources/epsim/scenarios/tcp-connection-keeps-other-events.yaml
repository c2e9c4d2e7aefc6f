# Closing a connection drops the queued events of the whole RDM endpoint, among them another peer's connection
# request. The bug was in prov/net, which became tcp in 1.18.0.
format: 1
title: The end of one connection drops another peer's request
provider: tcp
version: 1.18.0
without-fixes: [tcp-connection-keeps-other-events]
seeds: 20
peers:
  remote: {steps: []}
  newcomer:
    steps:
      - wait: greeted
      - send: {to: ep}
setup:
  - domain: dom
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - send: {name: greeting, endpoint: ep, to: remote}
  - wait: greeting
  - receive: {name: hello, endpoint: ep}
  - signal: greeted
  - sleep: 1s
  - poll: cq
  - peer-dies: remote
  - sleep: 1s
  - wait: hello
expect:
  - kind: hang
    unless-fixed: tcp-connection-keeps-other-events
