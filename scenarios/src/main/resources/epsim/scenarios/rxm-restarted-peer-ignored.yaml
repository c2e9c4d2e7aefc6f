# A peer restarts and asks for a connection before rxm has seen the end of its old one. rxm neither accepted nor
# rejected the request, so the peer waited for an answer and its message never came.
format: 1
title: The request of a restarted peer is ignored
provider: rxm
version: 1.14.0
without-fixes: [rxm-new-request-replaces]
seeds: 100
peers:
  remote:
    steps:
      - send: {to: ep}
      - wait: greeted
      - peer-restarts: remote
      - send: {to: ep}
setup:
  - domain: dom
  - cq: {name: cq, domain: dom}
  - endpoint: {name: ep, domain: dom, cq: cq}
  - receive: {name: first, endpoint: ep}
  - wait: first
  - signal: greeted
  - receive: {name: second, endpoint: ep}
  - wait: second
expect:
  - kind: hang
    unless-fixed: rxm-new-request-replaces
